function y = rgb2gray(rgb)
% The luminance of a colour image or colour map.
[r, g, b] = m2c.channels(rgb);
y = 0.298936021293775 * m2c.tofloat(r) + 0.587043074451121 * m2c.tofloat(g) + 0.114020904255103 * m2c.tofloat(b);
y = m2c.like(y, rgb);
if ndims(rgb) == 2
    y = [y, y, y];
end
end
