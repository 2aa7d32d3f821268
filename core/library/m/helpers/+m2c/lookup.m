function count = lookup(sorted, x, strict)
% How many elements of the ascending vector SORTED are at most X, or below X when STRICT: a binary search for each X.
if coder.target('MATLAB') || m2c.known(numel(sorted) <= 8)
    count = m2c.perelement(@(values) search(sorted, values, strict), x);
else
    count = m2c.perelement(@(value) guess(sorted, value, strict), x);
end
end

function count = guess(sorted, x, strict)
% Grids and bin edges are mostly even, and there the place of X follows from its value.
n = numel(sorted);
found = false;
count = 0;
if n > 1
    first = double(sorted(1));
    place = floor((double(x) - first) * ((n - 1) / (double(sorted(n)) - first))) + 1;
    count = m2c.min(m2c.max(place, 1), n - 1);
    found = passes(sorted(count), x, strict) & ~passes(sorted(count + 1), x, strict);
end
if ~found
    count = search(sorted, x, strict);
end
end

function count = search(sorted, x, strict)
n = numel(sorted);
count = m2c.fill(0, size(x));
for bit = m2c.exponent(n) - 1:-1:0
    probe = m2c.min(count + m2c.ldexp(1, bit), n);
    count = m2c.select(passes(m2c.gather(sorted, probe), x, strict), probe, count);
end
end

function tf = passes(point, x, strict)
if strict
    tf = point < x;
else
    tf = point <= x;
end
end
