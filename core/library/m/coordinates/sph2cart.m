function [x, y, z] = sph2cart(azimuth, elevation, r)
% Cartesian coordinates from spherical ones.
[flat, z] = pol2cart(elevation, r);
[x, y] = pol2cart(azimuth, flat);
end
