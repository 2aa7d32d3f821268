function [I, K] = modifiedbessel(order, argument)
% The modified Bessel functions exp(-x) I and exp(x) K for arguments from 0 up.
order = m2c.needreal(order, 'Bessel functions support real orders only.');
argument = m2c.needreal(argument, 'Bessel functions support real arguments only.');
[I, K] = m2c.perelement(@evaluate, order, argument);
end

function [I, K] = evaluate(order, argument)
x = m2c.expand(double(argument), order);
nu = abs(double(order));
[first, second] = m2c.hankelintegrals(nu - floor(nu), x, 1);
[K, next] = m2c.besselclimb(sqrt(pi ./ (2 * x)) .* first, sqrt(pi ./ (2 * x)) .* second, nu, x, 1);
I = m2c.select(x == 0, double(nu == 0), 1 ./ (x .* (next + m2c.besselratio(nu, x, 1) .* K)));
K = m2c.select(x == 0, Inf, K);
I = I + m2c.scaled(sinpi(max(-double(order), 0)), 2 / pi * K .* exp(-2 * x));
I = m2c.cast(I, m2c.floatclass(order, argument));
K = m2c.like(K, I);
end
