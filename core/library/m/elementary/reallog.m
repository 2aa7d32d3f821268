function y = reallog(x)
% The logarithm of numbers that are not negative.
y = m2c.needreal(log(x), 'reallog gave a complex result.');
end
