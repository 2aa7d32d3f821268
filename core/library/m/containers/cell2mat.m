function x = cell2mat(c)
% Join the blocks of a cell into one array.
if isempty(c)
    x = [];
    return
end
sz = size(c);
for dim = coder.unroll(1:numel(sz))
    groups = reshape(c, sz(dim), numel(c) / sz(dim));
    c = cell(1, size(groups, 2));
    for k = coder.unroll(1:numel(c))
        c{k} = cat(dim, groups{:, k});
    end
end
x = c{1};
end
