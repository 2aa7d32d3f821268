function [a, old] = atomicAnd(a, b)
% Clear bits of an element that other iterations also update.
old = a;
a = bitand(a, b);
end
