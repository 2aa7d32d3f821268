function at = linear(x, dim, index)
% The linear indices in X of the elements that INDEX picks from each line along DIM.
[before, n, after] = size(m2c.along(x, dim));
first = (1:before)' + reshape(0:after - 1, 1, 1, after) * (before * n);
at = reshape(first + (m2c.along(index, dim) - 1) * before, size(index));
end
