function m = largest(x, dim)
% The largest of the magnitudes X along DIM: 0 when there are none, and NaN when one is.
none = m2c.fill(m2c.like(0, x), m2c.resized(size(x), dim, size(x, dim) == 0));
if ~m2c.known(size(x, dim) > 0)
    [x, sz] = m2c.along(x, dim);
    x = m2c.restore(cat(2, x, m2c.along(none, dim)), sz, dim);
end
m = m2c.select(m2c.reduce('any', isnan(x), dim), NaN, m2c.extreme('max', x, dim));
end
