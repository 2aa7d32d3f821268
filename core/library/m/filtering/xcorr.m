function [c, lags] = xcorr(x, varargin)
% The cross-correlation of two vectors, or the autocorrelation of one, up to a largest lag.
[given, data] = m2c.flags('xcorr', {'none', 'biased', 'unbiased', 'coeff', 'normalized'}, varargin{:});
if isempty(data) || m2c.known(numel(data{1}) == 1)
    data = [{x}, data];
end
y = data{1};
if ~isvector(x) || ~isvector(y)
    error('xcorr supports vectors only.');
end
n = max(numel(x), numel(y));
reach = m2c.argument(data, 2, n - 1);
lags = -reach:reach;
c = m2c.window(conv2(x(:), conj(flipud(y(:)))), 1, numel(y) + lags, 0);
if given.biased
    c = c / n;
end
if given.unbiased
    c = c ./ max(n - abs(lags'), 1);
end
if given.coeff || given.normalized
    c = c / (norm(x) * norm(y));
end
c = m2c.orient(c, isrow(x));
end
