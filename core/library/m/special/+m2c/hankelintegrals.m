function [first, second] = hankelintegrals(mu, x, direction)
% The integrals of exp(-u) (u (1 + DIRECTION u / 2x))^(order - 1/2) / gamma(order + 1/2) over u > 0, for the orders
% MU and MU + 1. They give the Hankel function (DIRECTION = i) and K (DIRECTION = 1) at every X > 0. In log(u) the
% trapezoidal rule converges geometrically, and the part below its first point is a geometric series.
assert(~any(x(:) < 0), 'This Bessel function supports arguments from 0 up only.');
h = 0.25;
start = floor(log(min([1; m2c.select(x(:) > 0, x(:), 1)]))) - 25;
slope = direction ./ (2 * x);
first = exp(start * (mu + 0.5)) ./ expm1(h * (mu + 0.5)) + 0 * slope;
second = 0 * first;
for s = start:h:4
    u = exp(s);
    base = u * (1 + u * slope);
    term = u * exp(-u) * base .^ (mu - 0.5);
    first = first + term;
    second = second + term .* base;
end
first = h * first ./ gamma(mu + 0.5);
second = h * second ./ gamma(mu + 1.5);
end
