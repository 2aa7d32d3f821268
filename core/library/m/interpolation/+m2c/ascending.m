function [x, v] = ascending(x, v)
% Sample points as a rising column, with the rows of V in step. Compiled code takes points that already rise or fall.
x = m2c.tofloat(x(:));
n = numel(x);
if n < 2 || size(v, 1) ~= n
    error('Interpolation needs two or more points and as many values, but has %g and %g.', n, size(v, 1));
end
if m2c.known(x(1) < x(n)) && m2c.known(all(x(1:n - 1) < x(2:n)))
    return
end
if m2c.isconstant(x)
    [x, order] = sort(x);
    v = v(order, :);
else
    rises = x(1) < x(n);
    x = m2c.select(rises, x, x(n:-1:1));
    v = m2c.select(rises, v(:, :), v(n:-1:1, :));
end
assert(all(x(1:n - 1) < x(2:n)), 'Sample points must be distinct, and in compiled code they must rise or fall.');
end
