function y = realsqrt(x)
% The square root of numbers that are not negative.
y = m2c.needreal(sqrt(x), 'realsqrt gave a complex result.');
end
