function v = reflector(x, k)
% The V for which I - V * V' turns X(K:END) into a multiple of its first element, and leaves the rest of X alone.
rows = (1:numel(x))';
x = m2c.select(rows >= k, x, 0);
x = x / m2c.magnitude(x);
span = m2c.rootsumsq(x, 1);
v = x + (rows == k) .* (m2c.phase(x(k)) * span);
v = v / m2c.select(span == 0, 1, sqrt(span * (span + abs(x(k)))));
end
