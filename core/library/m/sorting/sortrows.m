function [y, order] = sortrows(x, varargin)
% Sort the rows of a matrix by its columns; a negative column number sorts in descending order.
[given, data] = m2c.flags('sortrows', {'ascend', 'descend'}, varargin{:});
keys = m2c.argument(data, 1, 1:size(x, 2));
if given.descend
    keys = -abs(keys);
end
if numel(data) > 1
    keys = abs(keys) .* (1 - 2 * strcmpi(data{2}, 'descend'));
end
order = (1:size(x, 1))';
for k = numel(keys):-1:1
    if keys(k) > 0
        [~, step] = sort(x(order, keys(k)), 1);
    else
        [~, step] = sort(x(order, -keys(k)), 1, 'descend');
    end
    order = order(step);
end
y = x(order, :);
end
