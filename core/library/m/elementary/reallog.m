function y = reallog(x)
% The logarithm of numbers that are not negative.
y = m2c.realresult('reallog', log(x));
end
