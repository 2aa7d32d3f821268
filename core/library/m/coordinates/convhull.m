function [hull, area] = convhull(x, y)
% The points of the convex hull in the plane, counterclockwise and closed, and its area.
if nargin < 2
    y = x(:, 2);
    x = x(:, 1);
end
[~, order] = sortrows([x(:), y(:)]);
% The lower chain from left to right, then the upper one back.
walk = [order; order(end - 1:-1:1)];
hull = zeros(size(walk));
n = 0;
base = 1;
for k = 1:numel(walk)
    while n > base && turn(x, y, hull(n - 1), hull(n), walk(k)) < 0
        n = n - 1;
    end
    n = n + 1;
    hull(n) = walk(k);
    if k == numel(order)
        base = n;
    end
end
[~, first] = min(hull(1:n - 1));
hull = hull([first:n - 1, 1:first]');
area = polyarea(m2c.gather(x, hull), m2c.gather(y, hull));
end

function z = turn(x, y, a, b, c)
z = (x(b) - x(a)) * (y(c) - y(a)) - (y(b) - y(a)) * (x(c) - x(a));
end
