function map = jet(varargin)
% A colour map from blue through cyan, yellow and red.
m = m2c.argument(varargin, 1, 256);
n = ceil(m / 4);
% The three channels are one trapezoid, a quarter of the map apart.
place = (1:m)' - (ceil(n / 2) - (mod(m, 4) == 1)) - [n, 0, -n];
map = clip(min(place, 3 * n - place) / n, 0, 1);
end
