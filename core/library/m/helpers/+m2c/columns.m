function [x, sz] = columns(x, dim)
% A matrix with one column for each line of X along DIM; SZ is the size of X, for m2c.uncolumns.
sz = size(x);
if numel(sz) == 2 && m2c.known(dim == 2)
    x = x.';
elseif numel(sz) > 2 || ~m2c.known(dim == 1)
    x = m2c.along(x, dim);
    x = reshape(permute(x, [2, 1, 3]), size(x, 2), size(x, 1) * size(x, 3));
end
end
