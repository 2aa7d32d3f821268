function y = gammatail(x, a, upper)
% gammainc for scalars. The smaller tail is computed, and the other is its complement.
if x < 0 || a < 0
    error('gammainc needs arguments that are not negative, but has %g and %g.', x, a);
end
y = exp(a * log(x) - x - gammaln(a + 1));
isUpper = x >= a + 1 || a == 0;
if a == 0 || x == Inf
    y = 0;
elseif isUpper
    y = y * a * m2c.gammafraction(x, a);
else
    term = y;
    n = a;
    while term > eps * y
        n = n + 1;
        term = term * x / n;
        y = y + term;
    end
end
if isUpper ~= upper
    y = 1 - y;
end
end
