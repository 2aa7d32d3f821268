function [x, dim, given] = reduction(name, allowed, x, varargin)
% Read the DIM, VECDIM or 'all' of a reduction, and its ALLOWED flags. Reducing the new X along DIM does what was asked.
[given, dims] = m2c.flags(name, [allowed, {'all'}], varargin{:});
if numel(dims) > 1
    m2c.badoption(name, dims{2});
end
if given.all
    x = x(:);
    dim = 1;
elseif isempty(dims)
    [x, dim] = m2c.defaultdim(x);
elseif numel(dims{1}) == 1
    dim = m2c.dimension(x, dims, 1);
else
    [x, dim] = merged(x, sort(m2c.row(dims{1})));
end
end

function [x, dim] = merged(x, dims)
% Gather the dimensions DIMS in the first of them.
dim = dims(1);
sz = m2c.padsize(size(x), dims(end));
later = dim:numel(sz);
x = permute(x, [1:dim - 1, dims, later(~any(later == dims', 1))]);
n = prod(sz(dims));
sz(dims) = 1;
sz(dim) = n;
x = reshape(x, sz);
end
