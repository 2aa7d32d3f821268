function [c, lags] = xcorr(x, varargin)
% The cross-correlation of two vectors, or the autocorrelation of one, up to a largest lag.
[given, data] = m2c.flags('xcorr', {'none', 'biased', 'unbiased', 'coeff', 'normalized'}, varargin{:});
if isempty(data) || m2c.scalarform(data{1}, 'xcorr')
    data = [{x}, data];
end
y = data{1};
if ~isvector(x) || ~isvector(y)
    error('xcorr supports vectors only.');
end
n = max(numel(x), numel(y));
reach = m2c.argument(data, 2, n - 1);
lags = -reach:reach;
c = m2c.window(convolved(x(:), conj(flipud(y(:)))), 1, numel(y) + lags, 0);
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

function c = convolved(x, y)
count = numel(x) + numel(y) - 1;
if min(numel(x), numel(y)) <= 2048
    c = conv2(x, y);
    return
end
padded = m2c.ldexp(1, m2c.exponent(count - 1));
c = ifft(fft(x, padded, 1) .* fft(y, padded, 1), [], 1);
if isreal(x) && isreal(y)
    c = real(c(1:count, 1));
else
    c = c(1:count, 1);
end
end
