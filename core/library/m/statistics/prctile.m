function y = prctile(x, p, varargin)
% Percentiles along a dimension, leaving NaN out.
[x, dim] = m2c.plainreduction('prctile', x, varargin{:});
assert(all(p(:) >= 0 & p(:) <= 100), 'Percentiles run from 0 to 100, and quantiles from 0 to 1.');
% A NaN at the end answers for a line with no values.
[lines, sz] = m2c.columns(m2c.tofloat(x), dim);
sorted = [sort(lines, 1); NaN(1, size(lines, 2))];
count = max(sum(~isnan(lines), 1), 1);
position = min(max(double(p(:)) / 100 .* count + 0.5, 1), count);
low = m2c.pick(sorted, 1, floor(position));
high = m2c.pick(sorted, 1, ceil(position));
y = m2c.uncolumns(m2c.select(low == high, low, low + (position - floor(position)) .* (high - low)), sz, dim);
if nargin == 2 && ~m2c.known(~isvector(x))
    y = reshape(y, m2c.select(isvector(x), m2c.padsize(size(p), ndims(y)), size(y)));
end
end
