function y = cospi(x)
% cos(pi*x), exact at multiples of a half.
y = m2c.quadrant(x, 0.5, 1);
end
