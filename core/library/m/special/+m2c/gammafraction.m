function y = gammafraction(x, a)
% Legendre's continued fraction for exp(x) x^-a times the upper incomplete gamma integral, summed from its far end.
y = 0;
for k = ceil(120 + 6 * sqrt(m2c.min(a, 1e12))):-1:1
    y = k * (k - a) / (x + 2 * k + 1 - a - y);
end
y = 1 / (x + 1 - a - y);
end
