function rgb = ind2rgb(x, map)
% A colour image from indices into a colour map; integer indices start at 0.
index = clip(double(x) + ~isfloat(x), 1, size(map, 1));
rgb = m2c.gather(map, index + reshape(0:2, 1, 1, 3) * size(map, 1));
end
