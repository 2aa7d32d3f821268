function y = nthroot(x, n)
% The real Nth root.
x = m2c.needreal(x, 'nthroot needs real arguments.');
n = m2c.needreal(n, 'nthroot needs real arguments.');
if m2c.known(isequal(n, 3))
    y = m2c.cbrt(x);
    return
end
if ~m2c.known(all(mod(n(:), 2) == 1))
    assert(all(x >= 0 | isnan(x) | mod(n, 2) == 1, 'all'), 'nthroot of a negative number needs an odd integer N.');
end
y = sign(x) .* abs(x) .^ (1 ./ n);
% One Newton step makes exact roots exact.
polished = y - (sign(y) .* abs(y) .^ n - x) ./ (n .* abs(y) .^ (n - 1));
y = m2c.select(isfinite(polished), polished, y);
end
