function n = pnorm(x, p, dim)
% The p-norm of each line of X along DIM.
if p == 2
    n = m2c.euclidean(x, dim);
elseif p == 1
    n = m2c.reduce('sum', abs(x), dim);
elseif p == Inf
    n = m2c.largest(abs(x), dim);
elseif p == -Inf
    n = -m2c.extreme('max', -abs(x), dim);
else
    scale = m2c.largest(abs(x), dim);
    scale = m2c.select(scale > 0 & scale < Inf, scale, 1);
    n = scale .* m2c.reduce('sum', (abs(x) ./ scale) .^ double(p), dim) .^ (1 / double(p));
end
end
