function [K, E] = ellipke(m)
% The complete elliptic integrals of the first and second kind.
a = ones(size(m), 'like', m);
b = realsqrt(1 - m);
deficit = m / 2;
for k = coder.unroll(1:10)
    deficit = deficit + 2 ^ (k - 3) * (a - b) .^ 2;
    [a, b] = deal((a + b) / 2, sqrt(a .* b));
end
K = m2c.select(m == 1, Inf, pi ./ (2 * a));
E = m2c.select(m == 1, 1, K .* (1 - deficit));
end
