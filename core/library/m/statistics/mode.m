function [m, frequency] = mode(x, varargin)
% The most frequent value along a dimension, the smallest of ties.
[x, dim] = m2c.plainreduction('mode', x, varargin{:});
n = size(x, dim);
if n == 0
    frequency = zeros(m2c.resized(size(x), dim, 1));
    m = m2c.like(frequency + m2c.select(isfloat(x), NaN, 0), x);
    return
end
sorted = sort(x, dim);
position = m2c.lay(1:n, x, dim);
start = cummax(position .* (position == 1 | sorted ~= m2c.take(sorted, dim, max(0:n - 1, 1))), dim);
[frequency, at] = max((position - start + 1) .* ~isnan(sorted), [], dim);
m = m2c.pick(sorted, dim, at);
end
