function y = wrapTo360(x)
% Wrap angles in degrees to the range from 0 to 360.
y = m2c.wrapped(x, 0, 360);
end
