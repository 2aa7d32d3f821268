function [x, fx] = fminbnd(f, low, high)
% A local minimum of a function in an interval, by golden-section search.
m2c.needfloat('fminbnd', low, high);
golden = (3 - sqrt(5)) / 2;
x = low + golden * (high - low);
fx = f(x);
while high - low > sqrt(eps(class(x))) * (abs(x) + 0.01)
    trial = x + golden * m2c.select(high - x > x - low, high - x, low - x);
    value = f(trial);
    if value < fx
        [x, fx, trial] = deal(trial, value, x);
    end
    if trial < x
        low = trial;
    else
        high = trial;
    end
end
end
