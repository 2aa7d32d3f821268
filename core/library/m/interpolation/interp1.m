function vq = interp1(varargin)
% Interpolate along one dimension: 'linear', 'nearest', 'previous', 'next', 'pchip', 'spline' or 'makima'.
[data, rest] = m2c.leading(varargin{:});
if numel(data) == 2
    data = [{1:size(m2c.samples(data{1}), 1)}, data];
end
if numel(data) ~= 3
    error('interp1 takes X, V and XQ, then a method, then what to do outside the range.');
end
method = m2c.word(m2c.argument(rest, 1, 'linear'));
[x, v] = m2c.ascending(data{1}, m2c.samples(data{2}));
xq = m2c.tofloat(data{3});
if m2c.known(size(v, 2) == 1)
    vq = values(x, v, xq, method);
else
    vq = values(x, v, xq(:), method);
end
smooth = any(strcmp(method, {'pchip', 'cubic', 'spline', 'makima'}));
if numel(rest) > 1 && m2c.istext(rest{2})
    m2c.flags('interp1', {'extrap'}, rest{2});
elseif numel(rest) > 1 || ~smooth
    q = reshape(xq, m2c.select(size(v, 2) == 1, size(xq), m2c.padsize([numel(xq), 1], ndims(xq))));
    vq = m2c.select(q < x(1) | q > x(end), m2c.argument(rest, 2, NaN), shaped(vq, xq, v));
end
vq = shaped(vq, xq, v);
if ndims(data{2}) > 2
    vq = reshape(vq, [numel(xq), size(data{2}, 2:ndims(data{2}))]);
end
end

function vq = shaped(vq, xq, v)
if ~m2c.known(size(v, 2) == 1)
    vq = reshape(vq, m2c.select(size(v, 2) == 1, size(xq), m2c.padsize([numel(xq), size(v, 2)], ndims(xq))));
end
end

function vq = values(x, v, xq, method)
[bin, t] = m2c.locate(x, xq);
at = bin + numel(x) * (0:size(v, 2) - 1);
left = m2c.gather(v, at);
right = m2c.gather(v, at + 1);
switch method
    case 'linear'
        vq = m2c.select(t == 0, left, m2c.select(t == 1, right, left + t .* (right - left)));
    case 'nearest'
        vq = m2c.select(isnan(t), NaN, m2c.select(t >= 0.5, right, left));
    case 'previous'
        vq = m2c.select(t >= 0, m2c.select(t >= 1, right, left), NaN);
    case 'next'
        vq = m2c.select(t <= 1, m2c.select(t > 0, right, left), NaN);
    otherwise
        slopes = m2c.slopes(x, v, method);
        w = m2c.hermite(t, m2c.gather(x, bin + 1) - m2c.gather(x, bin));
        vq = w{1} .* left + w{2} .* right + w{3} .* m2c.gather(slopes, at) + w{4} .* m2c.gather(slopes, at + 1);
end
end
