function [r, none] = struct_blanks(x, n)
% The fields of an empty struct array, and fields that only some structs get.
none = struct('a', {}, 'b', {});
r.declared = [isfield(none, 'b'), numel(fieldnames(none)), numel([none.a])];
emptied = struct('a', {1, 2});
emptied(1:2) = [];
r.emptied = isfield(emptied, 'a');

partly = none;
partly(end + 1).a = n;
r.partly = [numel(partly.a), numel(partly.b)];
swapped = none;
for k = 1:n
    swapped(end + 1) = struct('b', k, 'a', 0);
end
r.order = strcmp(fieldnames(swapped), {'a'})';

for k = 1:n
    some(k).a = k;
    if x(k) > 2
        some(k).b = x(k);
    end
end
r.some = [some.b];
one = repmat(struct('a', 0), 1, n);
one(n).b = 2;
r.one = [one.b];
for k = 2:n
    one(k).c = k;
end
r.later = [one.c];
made = arrayfun(@(k) struct('square', k ^ 2), 1:n);
r.made = [made.square];
[items{1:n}] = deal(7);
r.items = [items{:}];
table = {};
table(2, :) = {n, 'text'};
pages = [];
pages(2, :, :) = [x; x];
r.spanned = [size(table), size(pages)];
end
