function y = uncolumns(y, sz, dim)
% Undo m2c.columns; the length of the columns may have changed.
if numel(sz) == 2 && m2c.known(dim == 2)
    y = y.';
elseif numel(sz) > 2 || ~m2c.known(dim == 1)
    position = 1:numel(sz);
    before = prod(m2c.select(position < dim, sz, 1));
    after = prod(m2c.select(position > dim, sz, 1));
    y = m2c.restore(permute(reshape(y, size(y, 1), before, after), [2, 1, 3]), sz, dim);
end
end
