function e = immse(a, b)
% The mean squared difference of two images.
e = mean((m2c.tofloat(a(:)) - m2c.tofloat(b(:))) .^ 2);
end
