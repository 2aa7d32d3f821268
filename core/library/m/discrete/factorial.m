function y = factorial(n)
% The product of the integers from 1 to N.
assert(all(n(:) >= 0 & n(:) == floor(n(:))), 'factorial needs integers that are not negative.');
if isinteger(n)
    table = cumprod(m2c.like([1, 1:21], n));
else
    table = m2c.like(cumprod([1, 1:171]), m2c.tofloat(n));
end
y = m2c.gather(table, min(double(n) + 1, numel(table)));
end
