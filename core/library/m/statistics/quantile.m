function y = quantile(x, p, varargin)
% Quantiles along a dimension; a whole number N above 1 asks for N evenly spaced ones.
if m2c.known(isscalar(p) && p > 1)
    p = (1:p) / (p + 1);
end
y = prctile(x, 100 * p, varargin{:});
end
