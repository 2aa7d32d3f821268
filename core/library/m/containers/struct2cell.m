function c = struct2cell(s)
% The values of a struct's fields, one row each.
names = fieldnames(s);
c = cell([numel(names), size(s)]);
for k = coder.unroll(1:numel(s))
    for f = coder.unroll(1:numel(names))
        c{f, k} = s(k).(names{f});
    end
end
end
