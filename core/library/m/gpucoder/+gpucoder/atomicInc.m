function [a, old] = atomicInc(a, limit)
% Count up, wrapping to zero after a limit.
old = a;
a = m2c.select(a >= limit, 0, a + 1);
end
