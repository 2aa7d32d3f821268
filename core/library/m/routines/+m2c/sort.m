function [y, index] = sort(x, descend)
% Sort each column stably, with NaN as the largest value.
y = x;
index = m2c.fill(0, size(x));
coder.unroll(false);
for c = 1:size(x, 2)
    if size(x, 1) <= 32
        [keys, order] = by_insertion(x(:, c), descend);
    else
        [keys, order] = by_merging(x(:, c), descend);
    end
    y(:, c) = keys;
    index(:, c) = order;
end
end

function [keys, order] = by_insertion(keys, descend)
order = (1:numel(keys))';
coder.unroll(false);
for k = 2:numel(keys)
    key = keys(k);
    at = k;
    while at > 1 && precedes(key, keys(at - 1), descend)
        keys(at) = keys(at - 1);
        order(at) = order(at - 1);
        at = at - 1;
    end
    keys(at) = key;
    order(at) = k;
end
end

function [keys, order] = by_merging(keys, descend)
n = numel(keys);
order = (1:n)';
width = 1;
while width < n
    oldKeys = keys;
    oldOrder = order;
    for first = 1:2 * width:n
        middle = m2c.min(first + width, n + 1);
        stop = m2c.min(first + 2 * width, n + 1);
        left = first;
        right = middle;
        for k = first:stop - 1
            if left >= middle || (right < stop && precedes(oldKeys(right), oldKeys(left), descend))
                from = right;
                right = right + 1;
            else
                from = left;
                left = left + 1;
            end
            keys(k) = oldKeys(from);
            order(k) = oldOrder(from);
        end
    end
    width = 2 * width;
end
end

function tf = precedes(a, b, descend)
if descend
    tf = a > b || (isnan(a) && ~isnan(b));
else
    tf = a < b || (isnan(b) && ~isnan(a));
end
end
