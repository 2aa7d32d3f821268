function [A, B] = system(name, A, B)
% The two sides of A * X = B in one floating-point class.
precision = m2c.floatclass(A, B);
A = m2c.cast(m2c.matrix(name, A), precision);
B = m2c.cast(m2c.matrix(name, B), precision);
if size(A, 1) ~= size(B, 1)
    error('Matrix dimensions must agree: the system has %g equations but %g right sides.', size(A, 1), size(B, 1));
end
end
