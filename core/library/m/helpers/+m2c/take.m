function y = take(x, dim, index)
% X(:, ..., INDEX, ..., :), with INDEX in dimension DIM.
if ndims(x) == 2 && m2c.known(dim == 1)
    y = x(index, :);
elseif ndims(x) == 2 && m2c.known(dim == 2)
    y = x(:, index);
elseif m2c.isconstant(dim)
    subscripts = cell(1, m2c.max(ndims(x), double(dim)));
    for k = coder.unroll(1:numel(subscripts))
        subscripts{k} = ':';
    end
    subscripts{dim} = index;
    y = x(subscripts{:});
else
    [x, sz] = m2c.along(x, dim);
    y = m2c.restore(x(:, index, :), sz, dim);
end
end
