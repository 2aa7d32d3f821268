function [theta, rho, z] = cart2pol(x, y, z)
% Polar or cylindrical coordinates from Cartesian ones.
theta = atan2(y, x);
rho = hypot(x, y);
end
