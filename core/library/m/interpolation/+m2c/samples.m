function v = samples(v)
% Sample values as floating-point columns, one row for each point.
v = m2c.tofloat(v);
if m2c.known(isvector(v))
    v = v(:);
else
    v = m2c.columns(v, m2c.select(isrow(v), 2, 1));
end
end
