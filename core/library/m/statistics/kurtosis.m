function y = kurtosis(x, varargin)
% The fourth standardised moment, corrected for bias when the flag is 0.
[y, n] = m2c.standardmoment('kurtosis', 4, x, varargin{2:end});
if ~m2c.argument(varargin, 1, 1)
    y = m2c.select(n < 4, NaN, 3 + ((n + 1) .* y - 3 * (n - 1)) .* (n - 1) ./ ((n - 2) .* (n - 3)));
end
end
