function [a, b, c] = channels(x)
% The three planes of a colour image, or the three columns of a colour map.
dim = ndims(x);
if dim > 3 || size(x, dim) ~= 3
    error('Colours must be an M-by-N-by-3 image or an M-by-3 map.');
end
[a, b, c] = deal(m2c.take(x, dim, 1), m2c.take(x, dim, 2), m2c.take(x, dim, 3));
end
