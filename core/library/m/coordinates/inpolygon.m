function [in, on] = inpolygon(x, y, xv, yv)
% Which points are inside a polygon or on its edge, and which are on the edge.
[in, on] = m2c.perelement(@(x, y) wind(x, y, xv, yv), x, y);
end

function [in, on] = wind(x, y, xv, yv)
n = numel(xv);
winding = zeros(size(x));
on = false(size(x));
for k = 1:n
    next = mod(k, n) + 1;
    side = (xv(next) - xv(k)) * (y - yv(k)) - (yv(next) - yv(k)) * (x - xv(k));
    between = (x - xv(k)) .* (x - xv(next)) + (y - yv(k)) .* (y - yv(next)) <= 0;
    scale = abs(xv(k)) + abs(xv(next)) + abs(yv(k)) + abs(yv(next));
    on = on | (between & abs(side) <= eps * scale ^ 2);
    winding = winding + (yv(k) <= y & y < yv(next) & side > 0) - (yv(next) <= y & y < yv(k) & side < 0);
end
in = winding ~= 0 | on;
end
