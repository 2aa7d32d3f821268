function y = sind(x)
% The sine of an angle in degrees, exact at right angles.
y = m2c.quadrant(x, 90, 0);
end
