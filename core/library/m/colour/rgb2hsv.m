function [h, s, v] = rgb2hsv(rgb)
% Hue, saturation and value from RGB, joined in one array unless three outputs are asked for.
[r, g, b] = m2c.channels(m2c.imagecast(rgb, m2c.floatclass(rgb)));
v = max(max(r, g), b);
chroma = v - min(min(r, g), b);
sector = m2c.select(v == r, (g - b) ./ chroma, m2c.select(v == g, 2 + (b - r) ./ chroma, 4 + (r - g) ./ chroma));
h = m2c.select(chroma == 0, 0, mod(sector / 6, 1));
s = m2c.select(chroma == 0, 0, chroma ./ v);
if nargout < 2
    h = cat(ndims(rgb), h, s, v);
end
end
