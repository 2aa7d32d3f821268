function y = wrapTo2Pi(x)
% Wrap angles in radians to the range from 0 to 2*pi.
y = m2c.wrapped(x, 0, 2 * pi);
end
