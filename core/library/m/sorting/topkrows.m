function [y, index] = topkrows(x, k, varargin)
% The first K rows in descending order.
[given, data] = m2c.flags('topkrows', {'ascend', 'descend'}, varargin{:});
[~, index] = sortrows(x, m2c.argument(data, 1, 1:size(x, 2)) * (2 * given.ascend - 1));
index = index(1:min(k, end));
y = x(index, :);
end
