function h = besselh(nu, kind, x)
% The Hankel function of the first or second kind, for real arguments that are not negative.
if nargin == 2
    x = kind;
    kind = 1;
end
[J, Y] = m2c.ordinarybessel(nu, x);
h = complex(J, (3 - 2 * kind) * Y);
end
