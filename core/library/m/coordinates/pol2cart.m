function [x, y, z] = pol2cart(theta, rho, z)
% Cartesian coordinates from polar or cylindrical ones.
x = rho .* cos(theta);
y = rho .* sin(theta);
end
