function a = atan2d(y, x)
% The four-quadrant inverse tangent, in degrees.
a = rad2deg(atan2(y, x));
end
