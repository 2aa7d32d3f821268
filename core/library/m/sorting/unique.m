function [y, first, group] = unique(x, varargin)
% The distinct elements or rows, with where each comes from and which each element is.
given = m2c.flags('unique', {'rows', 'sorted', 'stable', 'first', 'last'}, varargin{:});
if given.rows
    items = x;
else
    items = x(:);
end
if iscell(items)
    [keys, order] = sortrows(m2c.textkeys(items));
elseif given.rows
    [keys, order] = sortrows(items);
else
    [keys, order] = sort(items, 1);
end
n = size(keys, 1);
differs = any(keys(1:n - 1, :) ~= keys(2:n, :), 2);
edge = true(min(n, 1), 1);
if given.last
    first = order(m2c.find([differs; edge]));
else
    first = order(m2c.find([edge; differs]));
end
first = first(:);
group = zeros(n, 1);
group(order) = cumsum([edge; differs], 1);
if given.stable
    [first, arrival] = sort(first, 1);
    rank = zeros(size(arrival));
    rank(arrival) = 1:numel(arrival);
    group = m2c.gather(rank, group);
end
y = items(first, :);
if ~given.rows
    y = m2c.orient(y, isrow(x));
end
end
