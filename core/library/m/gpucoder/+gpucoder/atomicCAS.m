function [a, old] = atomicCAS(a, expected, b)
% Replace an element if it has the expected value.
old = a;
a = m2c.select(a == expected, m2c.like(b, a), a);
end
