function [g, c, d] = gcd(a, b)
% The greatest common divisor, and the coefficients of Bezout's identity.
x = m2c.expand(m2c.like(a, a + b), b);
y = m2c.expand(m2c.like(b, x), a);
if nargout < 2
    g = arrayfun(@euclid, x, y);
else
    [g, c, d] = arrayfun(@euclid, x, y);
end
end

function [a, c, d] = euclid(a, b)
if mod(a, 1) ~= 0 || mod(b, 1) ~= 0
    error('gcd and lcm need integers.');
end
signs = sign([a, b]);
a = abs(a);
b = abs(b);
current = m2c.like([1, 0], a);
next = m2c.like([0, 1], a);
while b ~= 0
    remainder = mod(a, b);
    if nargout > 1
        [current, next] = deal(next, current - (a - remainder) / b * next);
    end
    a = b;
    b = remainder;
end
c = current(1) * signs(1);
d = current(2) * signs(2);
end
