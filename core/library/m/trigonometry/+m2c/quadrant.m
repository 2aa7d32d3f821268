function y = quadrant(x, rightAngle, shift)
% The sine of X plus SHIFT right angles. Whole right angles are taken out first, in the unit of X, where that is exact.
x = m2c.tofloat(x);
turns = round(real(x) / rightAngle);
rest = (x - turns * rightAngle) * (pi / (2 * rightAngle));
turns = mod(turns + shift, 4);
y = m2c.select(mod(turns, 2) == 0, sin(rest), cos(rest));
y = m2c.select(turns >= 2, 0 - y, y);
end
