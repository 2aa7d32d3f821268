function A = square(name, A)
% As m2c.matrix, for a function that needs a square matrix.
A = m2c.matrix(name, A);
if size(A, 1) ~= size(A, 2)
    error('%s needs a square matrix, not a %g-by-%g one.', name, size(A, 1), size(A, 2));
end
end
