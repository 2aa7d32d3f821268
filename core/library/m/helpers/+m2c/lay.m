function v = lay(v, x, dim)
% Turn the vector V to lie along dimension DIM of X, ready to expand against it.
v = reshape(v, m2c.resized(m2c.fill(1, [1, ndims(x)]), dim, numel(v)));
end
