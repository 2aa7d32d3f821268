function map = hot(varargin)
% A colour map from black through red and yellow to white.
m = m2c.argument(varargin, 1, 256);
n = floor(3 * m / 8);
map = clip(((1:m)' - [0, n, 2 * n]) ./ [n, n, m - 2 * n], 0, 1);
end
