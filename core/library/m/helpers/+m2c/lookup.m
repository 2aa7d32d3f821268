function count = lookup(sorted, x, strict)
% How many elements of the ascending vector SORTED are at most X, or below X when STRICT: a binary search for each X.
count = m2c.perelement(@(values) search(sorted, values, strict), x);
end

function count = search(sorted, x, strict)
n = numel(sorted);
count = m2c.fill(0, size(x));
for bit = m2c.exponent(n) - 1:-1:0
    probe = m2c.min(count + m2c.ldexp(1, bit), n);
    if strict
        passed = m2c.gather(sorted, probe) < x;
    else
        passed = m2c.gather(sorted, probe) <= x;
    end
    count = m2c.select(passed, probe, count);
end
end
