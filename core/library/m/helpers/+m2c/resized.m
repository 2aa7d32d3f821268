function sz = resized(sz, dim, n)
% The size vector SZ with N in dimension DIM, which may be a run-time value.
if m2c.isconstant(dim)
    sz = m2c.padsize(sz, dim);
    sz(dim) = n;
else
    sz = m2c.select((1:numel(sz)) == dim, double(n), sz);
end
end
