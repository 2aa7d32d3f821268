function [order, kept, tiled, fitted] = struct_array_growth(v, n)
% Struct arrays whose size is known only at run time, and a vector whose orientation is.
s = struct('value', {}, 'place', {});
for k = 1:n
    s(end+1) = struct('value', v(k), 'place', k);
end
[~, by] = sort([s.value]);
s = s(by);
order = [s.place];

large = [];
for k = 1:numel(v)
    if v(k) >= n
        large(end+1).value = v(k);
        large(end).place = k;
    end
end
kept = [large.value; large.place];

t = repmat(struct('value', -1), n, 1);
t(n - 1).value = v(1);
tiled = [t.value];

counts = histc(v(v > 1)', 0:2:8);
fitted = zeros(2, 4);
fitted(n - 2, :) = counts(1:4);
end
