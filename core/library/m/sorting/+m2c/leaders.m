function [y, index] = leaders(name, direction, x, k, varargin)
% The body of maxk and mink, which put NaN last.
[dims, options] = m2c.leading(varargin{:});
dim = m2c.dimension(x, dims, 1);
if strcmp(direction, 'ascend') || ~isfloat(x)
    [y, index] = m2c.sorted(name, x, dim, direction, options{:});
elseif isreal(x) && isempty(options)
    [y, index] = m2c.sorted(name, -x, dim);
    y = -y;
else
    [y, index] = m2c.sorted(name, x, dim, direction, options{:}, 'MissingPlacement', 'last');
end
kept = 1:min(double(k), size(x, dim));
y = m2c.take(y, dim, kept);
index = m2c.take(index, dim, kept);
end
