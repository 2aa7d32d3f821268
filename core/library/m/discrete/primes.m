function p = primes(n)
% The primes up to N.
limit = floor(double(n));
sieve = (1:limit) > 1;
for k = 2:floor(sqrt(max(limit, 0)))
    if sieve(k)
        sieve(k * k:k:limit) = false;
    end
end
p = m2c.like(m2c.row(m2c.find(sieve)), n);
end
