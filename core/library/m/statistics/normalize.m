function [y, centre, scale] = normalize(x, varargin)
% Centre and scale along a dimension, by 'zscore', 'norm', 'range', 'center', 'scale' or 'medianiqr'.
[dims, rest] = m2c.leading(varargin{:});
dim = m2c.dimension(x, dims, 1);
centre = 0;
scale = 1;
method = m2c.word(m2c.argument(rest, 1, 'zscore'));
if numel(rest) > 2 && ~(numel(rest) == 4 && strcmp(method, 'center') && strcmpi(rest{3}, 'scale'))
    m2c.badoption('normalize', rest{3});
end
switch method
    case 'zscore'
        given = m2c.flags('normalize', {'std', 'robust'}, m2c.argument(rest, 2, 'std'));
        if given.robust
            [centre, scale] = deal(statistic(x, dim, 'median'), statistic(x, dim, 'mad'));
        else
            [scale, centre] = std(x, 0, dim, 'omitnan');
        end
    case 'medianiqr'
        [centre, scale] = deal(statistic(x, dim, 'median'), statistic(x, dim, 'iqr'));
    case 'center'
        centre = statistic(x, dim, m2c.argument(rest, 2, 'mean'));
        scale = statistic(x, dim, m2c.argument(rest, 4, 1));
    case 'scale'
        scale = statistic(x, dim, m2c.argument(rest, 2, 'std'));
    case 'norm'
        scale = vecnorm(m2c.select(isnan(x), 0, x), m2c.argument(rest, 2, 2), dim);
    case 'range'
        target = m2c.argument(rest, 2, [0, 1]);
        [low, high] = bounds(x, dim);
        scale = m2c.select(high == low, 1, high - low) / (target(2) - target(1));
        centre = low - target(1) * scale;
    otherwise
        m2c.badoption('normalize', method);
end
y = (x - centre) ./ scale;
end

function value = statistic(x, dim, value)
if ~m2c.istext(value)
    return
end
switch m2c.word(value)
    case 'mean'
        value = nanmean(x, dim);
    case 'median'
        value = median(x, dim, 'omitnan');
    case 'std'
        value = nanstd(x, 0, dim);
    case 'mad'
        value = mad(x, 1, dim);
    case 'iqr'
        value = iqr(x, dim);
    case 'first'
        value = m2c.take(x, dim, 1);
    otherwise
        m2c.badoption('normalize', value);
end
end
