function [a, old] = atomicSub(a, b)
% Subtract from an element that other iterations also update.
old = a;
a = a - b;
end
