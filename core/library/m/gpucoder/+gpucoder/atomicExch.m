function [a, old] = atomicExch(a, b)
% Replace an element that other iterations also update.
old = a;
a = m2c.like(b, a);
end
