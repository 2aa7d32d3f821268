function [x, fx] = fzero(f, start)
% A zero of a function, in an interval where it changes sign or near a point.
m2c.needfloat('fzero', start);
[a, b] = deal(start(1), start(end));
[fa, fb] = deal(f(a), f(b));
if numel(start) == 2 && sign(fa) * sign(fb) > 0
    error('fzero needs an interval over which the function changes sign.');
end
step = m2c.select(a == 0, 1, abs(a)) / 50;
while sign(fa) * sign(fb) > 0 && isfinite(step)
    step = step * sqrt(2);
    a = start(1) - step;
    fa = f(a);
    if sign(fa) * sign(fb) > 0
        b = start(1) + step;
        fb = f(b);
    end
end
[x, fx] = deal(m2c.select(fa == 0, a, b), m2c.select(fa == 0, fa, fb));
if ~(sign(fa) * sign(fb) <= 0)
    [x, fx] = deal(m2c.like(NaN, x), m2c.like(NaN, fx));
end
% Ridders' method: it at least halves the bracket each trip, and converges quadratically.
while abs(fx) > 0 && abs(b - a) > 4 * eps(max(abs(x), 1))
    middle = (a + b) / 2;
    fm = f(middle);
    x = middle + (middle - a) * sign(fa - fb) * fm / hypot(fm, sqrt(abs(fa)) * sqrt(abs(fb)));
    fx = f(x);
    if sign(fm) ~= sign(fx)
        [a, fa, b, fb] = deal(middle, fm, x, fx);
    elseif sign(fa) ~= sign(fx)
        [b, fb] = deal(x, fx);
    else
        [a, fa] = deal(x, fx);
    end
end
end
