function s = cell2struct(c, names, dim)
% A column of structs from a cell whose rows, or columns when DIM is 2, hold the fields.
if nargin > 2 && dim == 2
    c = c.';
end
if ~iscell(names)
    names = cellstr(names);
end
if size(c, 1) ~= numel(names)
    error('cell2struct has %g names for %g fields.', numel(names), size(c, 1));
end
pairs = cell(2, numel(names));
for f = coder.unroll(1:numel(names))
    pairs{1, f} = names{f};
    pairs{2, f} = c(f, :).';
end
s = struct(pairs{:});
end
