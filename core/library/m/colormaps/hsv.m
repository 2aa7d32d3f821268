function map = hsv(varargin)
% A colour map once around the hues.
m = m2c.argument(varargin, 1, 256);
map = hsv2rgb([(0:m - 1)' / m, ones(m, 2)]);
end
