function [azimuth, elevation, r] = cart2sph(x, y, z)
% Spherical coordinates from Cartesian ones.
[azimuth, flat] = cart2pol(x, y);
[elevation, r] = cart2pol(flat, z);
end
