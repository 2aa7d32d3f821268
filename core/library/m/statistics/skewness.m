function y = skewness(x, varargin)
% The third standardised moment, corrected for bias when the flag is 0.
[y, n] = m2c.standardmoment('skewness', 3, x, varargin{2:end});
if ~m2c.argument(varargin, 1, 1)
    y = m2c.select(n < 3, NaN, y .* sqrt(n .* (n - 1)) ./ (n - 2));
end
end
