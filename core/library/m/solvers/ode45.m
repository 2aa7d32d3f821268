function [T, Y] = ode45(f, times, start, options)
% Solve an ODE by the Dormand-Prince pair, at the given times or, given two, at each of its own steps.
m2c.needfloat('ode45', times, start);
assert(all(isfinite(times)), 'ode45 needs finite times.');
if nargin < 4
    options = odeset();
end
t = times(1);
y = start(:);
longest = m2c.argument({options.MaxStep}, 1, abs(times(end) - t) / 10);
h = m2c.argument({options.InitialStep}, 1, longest / 100);
slope = reshape(f(t, y), size(y));
T = t;
Y = y;
for k = 2:numel(times)
    while t ~= times(k)
        arrives = h >= abs(times(k) - t);
        step = m2c.select(arrives, times(k) - t, h * sign(times(k) - t));
        [next, nextSlope, fault] = attempt(f, t, y, slope, step);
        ratio = max(abs(fault) ./ max(options.RelTol * max(abs(y), abs(next)), options.AbsTol(:)), [], 'includenan');
        if ratio <= 1
            [t, y, slope] = deal(m2c.select(arrives, times(k), t + step), next, nextSlope);
            if arrives || numel(times) == 2
                T = [T, t];
                Y = [Y, y];
            end
        elseif abs(step) < 16 * eps(t)
            error('ode45 cannot meet its tolerance at t = %g.', t);
        end
        if ~(arrives && ratio <= 1)
            h = min(abs(step) * min(max(0.8 * ratio ^ -0.2, 0.1), 5), longest);
        end
    end
end
T = T.';
Y = Y.';
end

function [next, slope, fault] = attempt(f, t, y, slope, h)
weights = [1 / 5, 0, 0, 0, 0, 0
    3 / 40, 9 / 40, 0, 0, 0, 0
    44 / 45, -56 / 15, 32 / 9, 0, 0, 0
    19372 / 6561, -25360 / 2187, 64448 / 6561, -212 / 729, 0, 0
    9017 / 3168, -355 / 33, 46732 / 5247, 49 / 176, -5103 / 18656, 0
    35 / 384, 0, 500 / 1113, 125 / 192, -2187 / 6784, 11 / 84];
slopes = [slope, zeros(numel(y), 6, 'like', slope)];
for stage = 1:6
    next = y + h * sum(slopes(:, 1:6) .* weights(stage, :), 2);
    slope = reshape(f(t + h * sum(weights(stage, :)), next), size(y));
    slopes(:, stage + 1) = slope;
end
fault = h * sum(slopes .* [71 / 57600, 0, -71 / 16695, 71 / 1920, -17253 / 339200, 22 / 525, -1 / 40], 2);
end
