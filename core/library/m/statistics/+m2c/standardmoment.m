function [y, n] = standardmoment(name, order, x, varargin)
% A central moment over the matching power of the standard deviation, and the count of values that are not NaN.
[x, dim] = m2c.plainreduction(name, x, varargin{:});
x = x - nanmean(x, dim);
y = nanmean(x .^ order, dim) ./ nanmean(x .^ 2, dim) .^ (order / 2);
n = sum(~isnan(x), dim);
end
