function s = orderfields(s, order)
% A struct with its fields in alphabetical order, or in the order of a cell of names, a permutation or another struct.
names = fieldnames(s);
if nargin < 2
    order = sort(names);
elseif isstruct(order)
    order = fieldnames(order);
elseif isnumeric(order)
    order = names(order);
end
if numel(order) ~= numel(names)
    error('orderfields needs each field name once.');
end
pairs = cell(2, numel(order));
for f = coder.unroll(1:numel(order))
    pairs{1, f} = order{f};
    pairs{2, f} = reshape({s.(order{f})}, size(s));
end
s = struct(pairs{:});
end
