function [y, filled] = fillmissing(x, method, varargin)
% Replace NaN by a 'constant', a 'previous', 'next' or 'nearest' value, a 'linear' fit or a moving statistic.
switch m2c.word(method)
    case 'constant'
        guess = varargin{1};
    case 'movmean'
        guess = movmean(x, varargin{:}, 'omitnan');
    case 'movmedian'
        guess = movmedian(x, varargin{:}, 'omitnan');
    otherwise
        guess = from_neighbours(x, m2c.word(method), m2c.dimension(x, varargin, 1));
end
y = m2c.select(isnan(x), guess, x);
filled = isnan(x) & ~isnan(y);
end

function guess = from_neighbours(x, method, dim)
n = size(x, dim);
position = m2c.lay(1:n, x, dim);
% With no value on one side, the neighbour is the NaN at that end.
before = cummax(m2c.select(isnan(x), 1, position), dim);
after = cummin(m2c.select(isnan(x), n, position), dim, 'reverse');
first = isnan(m2c.pick(x, dim, before));
last = isnan(m2c.pick(x, dim, after));
switch method
    case 'previous'
        guess = m2c.pick(x, dim, before);
    case 'next'
        guess = m2c.pick(x, dim, after);
    case 'nearest'
        guess = m2c.pick(x, dim, m2c.select(first | (~last & after - position <= position - before), after, before));
    case 'linear'
        left = m2c.select(first, after, m2c.select(last, m2c.pick(before, dim, max(before - 1, 1)), before));
        right = m2c.pick(after, dim, min(left + 1, n));
        start = m2c.pick(x, dim, left);
        guess = start + (m2c.pick(x, dim, right) - start) .* (position - left) ./ (right - left);
    otherwise
        m2c.badoption('fillmissing', method);
end
end
