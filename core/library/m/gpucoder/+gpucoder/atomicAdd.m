function [a, old] = atomicAdd(a, b)
% Add to an element that other iterations also update.
old = a;
a = a + b;
end
