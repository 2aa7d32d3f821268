function rgb = hsv2rgb(x)
% RGB from hue, saturation and value.
[h, s, v] = m2c.channels(x);
channel = @(start) v - v .* s .* clip(2 - abs(mod(start + 6 * h, 6) - 2), 0, 1);
rgb = cat(ndims(x), channel(5), channel(3), channel(1));
end
