function y = realsqrt(x)
% The square root of numbers that are not negative.
y = m2c.realresult('realsqrt', sqrt(x));
end
