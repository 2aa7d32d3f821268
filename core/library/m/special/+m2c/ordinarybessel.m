function [J, Y] = ordinarybessel(order, argument)
% The Bessel functions J and Y for arguments from 0 up.
order = m2c.needreal(order, 'Bessel functions support real orders only.');
argument = m2c.needreal(argument, 'Bessel functions support real arguments only.');
[J, Y] = m2c.perelement(@evaluate, order, argument);
end

function [J, Y] = evaluate(order, argument)
x = m2c.expand(double(argument), order);
nu = abs(double(order));
mu = nu - floor(nu);
[first, second] = m2c.hankelintegrals(mu, x, 1i);
wave = sqrt(2 ./ (pi * x)) .* exp(1i * x) .* exp(-1i * pi * (mu / 2 + 0.25));
[value, next] = m2c.besselclimb(wave .* first, -1i * wave .* second, nu, x, -1);
% Below its order J is lost in the climb; the Wronskian recovers it from Y.
small = 2 ./ (pi * x) ./ (m2c.besselratio(nu, min(x, nu), -1) .* imag(value) - imag(next));
overflowed = x < nu & ~isfinite(next);
J = m2c.select(x == 0 | overflowed | x == Inf, double(x == 0 & nu == 0), m2c.select(x < nu, small, real(value)));
Y = m2c.select(x == 0 | (x < nu & ~isfinite(value)), -Inf, m2c.select(x == Inf, 0, imag(value)));
turn = max(-double(order), 0);
[J, Y] = deal(cospi(turn) .* J - m2c.scaled(sinpi(turn), Y), sinpi(turn) .* J + m2c.scaled(cospi(turn), Y));
J = m2c.cast(J, m2c.floatclass(order, argument));
Y = m2c.like(Y, J);
end
