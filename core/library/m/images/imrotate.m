function y = imrotate(x, degrees, varargin)
% Rotate an image counterclockwise: 'nearest' or 'bilinear', into a 'loose' frame or a 'crop' of its own size.
given = m2c.flags('imrotate', {'nearest', 'bilinear', 'loose', 'crop'}, varargin{:});
[c, s] = deal(cosd(degrees), sind(degrees));
have = [size(x, 1), size(x, 2)];
sz = m2c.select(given.crop, have, ceil(abs(c) * have + abs(s) * fliplr(have)));
down = (1:sz(1))' - (sz(1) + 1) / 2;
across = (1:sz(2)) - (sz(2) + 1) / 2;
centre = (have + 1) / 2;
y = m2c.sampled(x, c * down + s * across + centre(1), c * across - s * down + centre(2), given.bilinear, 0);
end
