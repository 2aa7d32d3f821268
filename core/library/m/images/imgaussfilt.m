function y = imgaussfilt(x, varargin)
% Smooth each plane of an image with a Gaussian.
[data, rest] = m2c.leading(varargin{:});
sigma = double(m2c.argument(data, 1, 0.5));
defaults = struct('FilterSize', 2 * ceil(2 * sigma) + 1, 'Padding', 'replicate', 'FilterDomain', 'auto');
options = m2c.options('imgaussfilt', defaults, rest{:});
y = imfilter(m2c.tofloat(x), fspecial('gaussian', [options.FilterSize(1), 1], sigma(1)), options.Padding);
y = m2c.like(imfilter(y, fspecial('gaussian', [1, options.FilterSize(end)], sigma(end)), options.Padding), x);
end
