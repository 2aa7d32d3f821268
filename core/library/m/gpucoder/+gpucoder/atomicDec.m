function [a, old] = atomicDec(a, limit)
% Count down, wrapping to a limit below zero.
old = a;
a = m2c.select(a == 0 | a > limit, m2c.like(limit, a), a - 1);
end
