function h = fspecial(kind, varargin)
% A filter: 'average', 'disk', 'gaussian', 'laplacian', 'log', 'prewitt' or 'sobel'.
switch m2c.word(kind)
    case 'average'
        h = ones(m2c.argument(varargin, 1, 3));
        h = h / numel(h);
    case 'disk'
        h = disk(m2c.argument(varargin, 1, 5));
    case 'gaussian'
        h = gaussian(m2c.argument(varargin, 1, 3), m2c.argument(varargin, 2, 0.5));
    case 'log'
        sigma = m2c.argument(varargin, 2, 0.5);
        [h, squares] = gaussian(m2c.argument(varargin, 1, 5), sigma);
        h = h .* (squares - 2 * sigma ^ 2) / sigma ^ 4;
        h = h - mean(h(:));
    case 'laplacian'
        a = m2c.argument(varargin, 1, 0.2);
        h = [a, 1 - a, a; 1 - a, -4, 1 - a; a, 1 - a, a] / (a + 1);
    case 'prewitt'
        h = [1; 0; -1] .* [1, 1, 1];
    case 'sobel'
        h = [1; 0; -1] .* [1, 2, 1];
    otherwise
        m2c.badoption('fspecial', kind);
end
end

function [h, squares] = gaussian(sz, sigma)
squares = ((1:sz(1))' - (sz(1) + 1) / 2) .^ 2 + ((1:sz(end)) - (sz(end) + 1) / 2) .^ 2;
h = exp(-squares / (2 * sigma ^ 2));
h = m2c.select(h < eps * max(h(:)), 0, h);
h = h / sum(h(:));
end

function h = disk(radius)
% Each weight is the area of the disk in its pixel, from the areas between the centre and the pixel's corners.
reach = ceil(radius - 0.5) + 0.5;
corner = -reach:reach;
x = min(abs(corner), radius);
y = x';
flat = min(x, sqrt(radius ^ 2 - y .^ 2));
under = @(t) (t .* sqrt(radius ^ 2 - t .^ 2) + radius ^ 2 * asin(t / radius)) / 2;
area = sign(corner) .* sign(corner') .* (flat .* y + under(x) - under(flat));
h = diff(diff(area, 1, 1), 1, 2) / (pi * radius ^ 2);
h = m2c.select(h < 16 * eps, 0, h);
end
