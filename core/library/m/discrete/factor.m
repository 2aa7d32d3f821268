function f = factor(n)
% The prime factors of an integer.
if ~isscalar(n)
    error('factor needs a scalar.');
end
f = m2c.leastfactor(n, 2);
while n > f(end)
    n = n / f(end);
    f = [f, m2c.leastfactor(n, f(end))];
end
end
