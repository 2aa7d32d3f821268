function d = derivative(f, dim, spacing)
% Central differences along DIM, one-sided at the ends.
n = size(f, dim);
before = max(0:n - 1, 1)';
after = min(2:n + 1, n)';
if m2c.known(numel(spacing) == 1)
    width = (after - before) * spacing;
else
    x = m2c.positions(spacing, n);
    width = x(after) - x(before);
end
d = (m2c.take(f, dim, after) - m2c.take(f, dim, before)) ./ m2c.lay(m2c.select(n == 1, 1, width), f, dim);
end
