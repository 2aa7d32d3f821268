function x = invert(tail, y, falling, top)
% Where a distribution's TAIL, monotonic from 0 to TOP, equals Y. Bisecting the logarithm finds tiny roots too.
if y < 0 || y > 1
    error('A probability must be from 0 to 1, not %g.', y);
end
low = realmin;
high = m2c.min(top, 1e300);
reached = 0;
for step = 1:64
    middle = sqrt(low) * sqrt(high);
    reached = tail(m2c.min(middle, top));
    if (reached < y) ~= falling
        low = middle;
    else
        high = middle;
    end
end
x = m2c.select(y == falling, 0, m2c.select(y == ~falling, top, high + 0 * (y + reached)));
end
