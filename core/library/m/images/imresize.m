function y = imresize(x, amount, varargin)
% Resize an image by a factor or to a size: 'bicubic', 'bilinear' or 'nearest'.
method = 'bicubic';
if mod(numel(varargin), 2) == 1
    method = varargin{1};
    varargin = varargin(2:end);
end
given = m2c.flags('imresize', {'bicubic', 'cubic', 'bilinear', 'nearest'}, method);
options = m2c.options('imresize', struct('Antialiasing', ~given.nearest), varargin{:});
scale = double(amount) .* [1, 1];
sz = [size(x, 1), size(x, 2)];
if numel(amount) == 2
    scale = m2c.select(isnan(scale), fliplr(scale ./ sz), scale ./ sz);
end
sz = ceil(sz .* scale);
if numel(amount) == 2
    sz = m2c.select(isnan(amount), sz, double(amount));
end
% The dimension that shrinks most goes first, which decides how integers round.
step = @(image, dim) resampled(image, dim, sz(dim), scale(dim), given, options.Antialiasing);
if scale(1) <= scale(2)
    y = step(step(x, 1), 2);
else
    y = step(step(x, 2), 1);
end
end

function y = resampled(x, dim, count, scale, method, antialias)
centre = (1:count) / scale + 0.5 * (1 - 1 / scale);
if method.nearest
    y = m2c.window(x, dim, floor(centre + 0.5), 'symmetric');
    return
end
squeezed = m2c.select(antialias, min(scale, 1), 1);
width = (4 - 2 * method.bilinear) / squeezed;
index = floor(centre - width / 2) + (0:ceil(width) + 1)';
t = abs(centre - index) * squeezed;
if method.bilinear
    weights = max(1 - t, 0);
else
    weights = m2c.select(t <= 1, (1.5 * t - 2.5) .* t .^ 2 + 1, (((2.5 - 0.5 * t) .* t - 4) .* t + 2) .* (t <= 2));
end
weights = weights ./ sum(weights, 1);
y = zeros(m2c.resized(size(x), dim, count), m2c.floatclass(x));
for k = coder.unroll(1:size(index, 1), size(index, 1) <= 32)
    y = y + m2c.lay(weights(k, :), x, dim) .* m2c.tofloat(m2c.window(x, dim, index(k, :), 'symmetric'));
end
if islogical(x)
    y = y > 0.5;
end
y = m2c.like(y, x);
end
