function y = cosd(x)
% The cosine of an angle in degrees, exact at right angles.
y = m2c.quadrant(x, 90, 1);
end
