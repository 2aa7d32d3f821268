function y = sinpi(x)
% sin(pi*x), exact at multiples of a half.
y = m2c.quadrant(x, 0.5, 0);
end
