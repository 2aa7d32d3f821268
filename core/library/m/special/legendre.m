function P = legendre(n, x, kind)
% The associated Legendre functions of degree N, one row for each order; 'sch' or 'norm' normalises them.
if nargin < 3
    kind = 'unnorm';
end
given = m2c.flags('legendre', {'unnorm', 'sch', 'norm'}, kind);
t = m2c.row(x);
m = (0:n)';
% The recurrence runs on values scaled by sqrt((l-m)!/(l+m)!), which cannot overflow.
P = sqrt(cumprod(abs(2 * m - 1) ./ max(2 * m, 1), 1)) .* realsqrt(1 - t .^ 2) .^ m;
before = zeros(size(P), 'like', P);
for step = 1:n
    l = m + step;
    next = ((2 * l - 1) .* t .* P - sqrt((l - 1) .^ 2 - m .^ 2) .* before) ./ sqrt(l .^ 2 - m .^ 2);
    before = P;
    P = m2c.select(l <= n, next, P);
end
if given.norm
    P = P * sqrt(n + 0.5);
elseif given.sch
    P = P .* sqrt(1 + (m > 0));
else
    P = P .* (1 - 2 * mod(m, 2)) .* exp((gammaln(n + m + 1) - gammaln(n - m + 1)) / 2);
end
if ~m2c.known(isvector(x))
    P = reshape(P, m2c.select(isvector(x), m2c.padsize(size(P), ndims(x) + 1), [n + 1, size(x)]));
end
end
