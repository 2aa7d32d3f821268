function [gx, gy] = imgradientxy(x, method)
% The gradients across and down an image: 'sobel', 'prewitt' or 'central'.
if nargin < 2
    method = 'sobel';
end
given = m2c.flags('imgradientxy', {'sobel', 'prewitt', 'central'}, method);
x = m2c.tofloat(x);
if given.central
    [gx, gy] = gradient(x);
else
    gx = imfilter(x, -fspecial(method)', 'replicate');
    gy = imfilter(x, -fspecial(method), 'replicate');
end
end
