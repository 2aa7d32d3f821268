function [n, d] = rat(x, tolerance)
% Numerators and denominators of fractions close to the elements.
if nargout < 2
    error('rat supports its two-output form: write [n, d] = rat(x).');
end
if nargin < 2
    tolerance = 1e-6 * sum(abs(m2c.select(isfinite(x(:)), x(:), 0)));
end
[n, d] = arrayfun(@(value) convergent(value, tolerance), double(x));
end

function [n, d] = convergent(x, tolerance)
if ~isfinite(x)
    [n, d] = deal(m2c.select(isnan(x), 0, sign(x)), 0);
    return
end
current = [round(x), 1];
before = [1, 0];
rest = x - round(x);
while rest ~= 0 && abs(x - current(1) / current(2)) > max(tolerance, eps(x))
    rest = 1 / rest;
    [current, before] = deal(round(rest) * current + before, current);
    rest = rest - round(rest);
end
n = current(1) * sign(current(2));
d = abs(current(2));
end
