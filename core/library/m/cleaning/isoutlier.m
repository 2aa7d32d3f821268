function [tf, low, high, centre] = isoutlier(x, varargin)
% Which elements are far from the 'median' (the default), the 'mean' or the 'quartiles'.
[dims, rest] = m2c.leading(varargin{:});
method = 'median';
if ~isempty(rest) && ~strcmpi(rest{1}, 'ThresholdFactor')
    method = m2c.word(rest{1});
    [dims, rest] = m2c.leading(rest{2:end});
end
dim = m2c.dimension(x, dims, 1);
options = m2c.options('isoutlier', struct('ThresholdFactor', 3 - 1.5 * strcmp(method, 'quartiles')), rest{:});
switch method
    case 'median'
        centre = median(x, dim, 'omitnan');
        reach = options.ThresholdFactor * mad(x, 1, dim) / norminv(0.75);
    case 'mean'
        centre = nanmean(x, dim);
        reach = options.ThresholdFactor * nanstd(x, 0, dim);
    case 'quartiles'
        centre = mean(prctile(x, [25, 75], dim), dim);
        reach = (options.ThresholdFactor + 0.5) * iqr(x, dim);
    otherwise
        m2c.badoption('isoutlier', method);
end
low = centre - reach;
high = centre + reach;
tf = x < low | x > high;
end
