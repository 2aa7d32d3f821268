function y = median(x, varargin)
% The middle value along a dimension.
[x, dim, given] = m2c.reduction('median', m2c.nanflags(), x, varargin{:});
if size(x, dim) == 0
    y = m2c.fill(m2c.like(m2c.select(isfloat(x), NaN, 0), x), m2c.resized(size(x), dim, 1));
    return
end
[~, count] = m2c.present(x, dim, given, 0);
[low, high] = m2c.ranked(x, dim, m2c.max(ceil(count / 2), 1), floor(count / 2) + 1);
% Whichever form cannot overflow.
y = m2c.like(m2c.select((low < 0) ~= (high < 0) | isinf(low), (low + high) / 2, low + (high - low) / 2), x);
if isfloat(x) && ~m2c.omitsnan(given)
    y = m2c.select(m2c.reduce('any', isnan(x), dim), NaN, y);
end
end
