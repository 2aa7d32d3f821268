function y = wrapTo180(x)
% Wrap angles in degrees to the range from -180 to 180.
y = m2c.wrapped(x, -180, 360);
end
