function y = checked_total(x, trips, way)
% Assertions that use a running total also make the rest of the trip safe.
[y, total] = deal(zeros(size(x)), 0);
if way == 1
    for i = 1:trips
        assert(total < 1e6 && i <= numel(x));
        total = total + x(i);
        y(i) = total;
    end
else
    for i = 1:numel(x)
        assert(total + x(i) > 0);
        [v, doublings] = deal(x(i), 0);
        while v < 100
            v = 2 * v;
            doublings = doublings + 1;
        end
        total = total + doublings;
        y(i) = total;
    end
end
end
