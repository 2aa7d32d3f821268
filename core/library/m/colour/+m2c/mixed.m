function y = mixed(x, matrix, offset)
% An affine map of the three channels; OFFSET is a fraction of white.
[a, b, c] = m2c.channels(m2c.tofloat(x));
[~, white] = m2c.imagerange(class(x));
channel = @(k) matrix(k, 1) * a + matrix(k, 2) * b + matrix(k, 3) * c + offset(k) * white;
y = m2c.like(cat(ndims(x), channel(1), channel(2), channel(3)), x);
end
