function y = imboxfilt(x, varargin)
% Average each plane of an image over a box.
[data, rest] = m2c.leading(varargin{:});
sz = m2c.argument(data, 1, 3);
defaults = struct('Padding', 'replicate', 'NormalizationFactor', 1 / (sz(1) * sz(end)));
options = m2c.options('imboxfilt', defaults, rest{:});
y = m2c.like(imfilter(m2c.tofloat(x), ones(sz), options.Padding) * options.NormalizationFactor, x);
end
