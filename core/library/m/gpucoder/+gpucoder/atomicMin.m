function [a, old] = atomicMin(a, b)
% Lower an element that other iterations also update.
old = a;
a = min(a, b);
end
