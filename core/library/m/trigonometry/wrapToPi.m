function y = wrapToPi(x)
% Wrap angles in radians to the range from -pi to pi.
y = m2c.wrapped(x, -pi, 2 * pi);
end
