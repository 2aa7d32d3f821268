function [x, fx, converged] = fminsearch(f, start, options)
% A local minimum of a function of several variables, by the Nelder-Mead simplex method.
m2c.needfloat('fminsearch', start);
if nargin < 3
    options = optimset();
end
n = numel(start);
value = @(point) f(reshape(point, size(start)));
points = [start(:), m2c.select(logical(eye(n)), m2c.select(start(:) == 0, 0.00025, 1.05 * start(:)), start(:))];
values = zeros(1, n + 1);
for k = 1:n + 1
    values(k) = value(points(:, k));
end
calls = n + 1;
converged = 0;
for trip = 1:m2c.argument({options.MaxIter}, 1, 200 * n)
    [values, order] = sort(values);
    points = points(:, order);
    if values(end) - values(1) <= options.TolFun && max(abs(points - points(:, 1)), [], 'all') <= options.TolX
        converged = 1;
        break
    end
    if calls >= m2c.argument({options.MaxFunEvals}, 1, 200 * n)
        break
    end
    [points, values, used] = step(value, points, values);
    calls = calls + used;
end
[fx, best] = min(values);
x = reshape(points(:, best), size(start));
end

function [points, values, calls] = step(f, points, values)
% Move the worst point along the line through the centre of the others, or else shrink towards the best.
centre = mean(points(:, 1:end - 1), 2);
along = @(t) (1 + t) * centre - t * points(:, end);
t = 1;
reflected = f(along(t));
value = reflected;
calls = 1;
if reflected < values(1) || reflected >= values(end - 1)
    t = m2c.select(reflected < values(1), 2, m2c.select(reflected < values(end), 0.5, -0.5));
    value = f(along(t));
    calls = 2;
end
if t == 2 && ~(value < reflected)
    [t, value] = deal(1, reflected);
end
if t >= 1 || (t == 0.5 && value <= reflected) || (t == -0.5 && value < values(end))
    points(:, end) = along(t);
    values(end) = value;
else
    points = (points + points(:, 1)) / 2;
    for k = 2:numel(values)
        values(k) = f(points(:, k));
    end
    calls = calls + numel(values) - 1;
end
end
