function [sn, cn, dn] = ellipj(u, m)
% The Jacobi elliptic functions, for real arguments.
phi = m2c.pointwise(@amplitude, u, m);
sn = sin(phi);
cn = cos(phi);
dn = sqrt(cn .^ 2 + (1 - m) .* sn .^ 2);
end

function phi = amplitude(u, m)
if m < 0 || m > 1
    error('The parameter of ellipj must be from 0 to 1, not %g.', m);
end
% Descend by the arithmetic-geometric mean, then climb back.
ratios = zeros(1, 10);
a = 1;
b = sqrt(1 - m);
for k = 1:10
    ratios(k) = (a - b) / (a + b);
    [a, b] = deal((a + b) / 2, sqrt(a * b));
end
phi = 2 ^ 10 * a * u;
for k = 10:-1:1
    phi = (phi + asin(ratios(k) * sin(phi))) / 2;
end
phi = m2c.select(m == 1, atan(sinh(u)), phi);
end
