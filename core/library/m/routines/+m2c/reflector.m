function v = reflector(x, k)
% The V for which I - V * V' turns X(K:END) into a multiple of its first element, and leaves the rest of X alone.
rows = (1:numel(x))';
x = m2c.select(rows >= k, x, 0);
span = m2c.euclidean(x, 1);
v = x + (rows == k) .* (m2c.phase(x(k)) * span);
v = v / m2c.select(span == 0, 1, sqrt(span) * sqrt(span + abs(x(k))));
end
