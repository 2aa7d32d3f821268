function y = betatail(x, a, b, upper)
% betainc for scalars, by the continued fraction of whichever tail converges quickly.
if x < 0 || x > 1 || a < 0 || b < 0
    error('betainc needs X from 0 to 1 and parameters that are not negative.');
end
front = exp(a * log(x) + b * log1p(-x) - betaln(a, b));
mirrored = x > (a + 1) / (a + b + 2);
if mirrored
    [x, a, b] = deal(1 - x, b, a);
end
y = 1;
for m = ceil(40 + 4 * sqrt(m2c.select(isfinite(a + b), m2c.min(a + b, 1e12), 0))):-1:0
    y = 1 + (m + 1) * (b - m - 1) * x / ((a + 2 * m + 1) * (a + 2 * m + 2)) / y;
    y = 1 - (a + m) * (a + b + m) * x / ((a + 2 * m) * (a + 2 * m + 1)) / y;
end
y = front / (a * y);
if mirrored ~= upper
    y = 1 - y;
end
end
