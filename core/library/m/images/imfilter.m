function y = imfilter(x, h, varargin)
% Filter each plane of an image, by correlation unless 'conv' is given, with the paddings of padarray.
[padding, given] = m2c.padding('imfilter', {'same', 'full', 'corr', 'conv'}, 0, varargin{:});
if ~ismatrix(h)
    error('imfilter supports two-dimensional filters: use convn.');
end
if ~given.conv
    h = rot90(h, 2);
end
padded = m2c.tofloat(m2c.bordered(x, size(h), padding, given.full));
sz = size(padded);
% The planes lie side by side in one matrix; the columns that straddle two of them are dropped.
wide = padded(:, :);
sz(1) = sz(1) - size(h, 1) + 1;
y = reshape(m2c.conv2(wide, m2c.like(h, wide), size(h, 1), size(h, 2), sz(1), size(wide, 2)), sz);
y = m2c.take(y, 2, 1:sz(2) - size(h, 2) + 1);
if islogical(x)
    y = y >= 0.5;
end
y = m2c.like(y, x);
end
