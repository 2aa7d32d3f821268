function [a, old] = atomicOr(a, b)
% Set bits of an element that other iterations also update.
old = a;
a = bitor(a, b);
end
