function y = psi(k, x)
% The digamma function, or with two inputs its Kth derivative.
if nargin == 1
    x = k;
    k = 0;
end
if k < 0 || mod(k, 1) ~= 0
    error('The order of psi must be a whole number from 0 up, not %g.', k);
end
y = m2c.perelement(@(values) polygamma(k, values), x);
end

function y = polygamma(k, x)
z = double(x);
reflected = z <= 0 & k == 0;
z = m2c.select(reflected, 1 - z, z);
% Step up to where the asymptotic series is exact to rounding.
y = zeros(size(z));
for step = 1:12 + k
    y = y + 1 ./ z .^ (k + 1);
    z = z + 1;
end
bernoulli = [1 / 6, -1 / 30, 1 / 42, -1 / 30, 5 / 66, -691 / 2730, 7 / 6];
y = factorial(k) * (y + 0.5 ./ z .^ (k + 1));
for n = 1:numel(bernoulli)
    y = y + bernoulli(n) * gamma(2 * n + k) / gamma(2 * n + 1) ./ z .^ (2 * n + k);
end
if k == 0
    y = log(z) - y - m2c.select(reflected, pi * cospi(double(x)) ./ sinpi(double(x)), 0);
    y = m2c.select(reflected & x == floor(x), -Inf, y);
else
    y = (1 - 2 * mod(k + 1, 2)) * (y + factorial(k - 1) ./ z .^ k);
end
y = m2c.like(y, x);
end
