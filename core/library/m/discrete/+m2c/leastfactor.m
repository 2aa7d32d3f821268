function p = leastfactor(n, from)
% The smallest factor of N that is at least FROM, by trial division; N itself when it has none.
if n < 0 || mod(n, 1) ~= 0
    error('Only integers that are not negative have prime factors.');
end
p = m2c.like(from, n);
root = sqrt(double(n));
while p <= root && mod(n, p) ~= 0
    p = p + 1 + mod(p, 2);
end
if p > root
    p = n;
end
end
