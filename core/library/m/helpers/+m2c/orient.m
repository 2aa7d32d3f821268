function v = orient(v, asRow)
% The elements of V as a row when ASROW holds, else as a column.
n = numel(v);
if ~m2c.isconstant(asRow)
    v = reshape(v, m2c.select(asRow, 1, n), m2c.select(asRow, n, 1));
elseif asRow
    v = reshape(v, 1, n);
else
    v = reshape(v, n, 1);
end
end
