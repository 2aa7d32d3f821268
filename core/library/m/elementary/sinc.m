function y = sinc(x)
% sin(pi*x)/(pi*x), which is 1 at zero.
y = m2c.select(x == 0, 1, sin(pi * x) ./ (pi * x));
end
