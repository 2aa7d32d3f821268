function [a, old] = atomicXor(a, b)
% Flip bits of an element that other iterations also update.
old = a;
a = bitxor(a, b);
end
