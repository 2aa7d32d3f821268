function [y, kept] = graded(x, limit)
%GRADED An output whose class depends on LIMIT, and a column that may lose its only element.
if limit > 0
    y = x > limit;
elseif limit == 0
    y = single(x);
else
    y = x / 3;
end
kept = x(x > limit);
end
