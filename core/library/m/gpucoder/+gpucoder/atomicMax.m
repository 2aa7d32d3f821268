function [a, old] = atomicMax(a, b)
% Raise an element that other iterations also update.
old = a;
a = max(a, b);
end
