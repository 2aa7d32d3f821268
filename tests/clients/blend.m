function [y, total] = blend(a, b, weight, pick) %#codegen
%BLEND A weighted mean of two matrices, and the sum of the elements of it that PICK names.
y = weight * a + (1 - weight) * b;
total = sum(y(pick));
end
