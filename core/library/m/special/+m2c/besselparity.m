function s = besselparity(name, nu, x)
% The sign that a negative argument gives J and I, which are real there only for whole orders.
x = m2c.needreal(x, '%s supports real arguments only.', name);
assert(~any(x < 0 & nu ~= floor(nu), 'all'), 'A Bessel function of fractional order needs an argument from 0 up.');
s = 1 - 2 * (x < 0 & mod(nu, 2) == 1);
end
