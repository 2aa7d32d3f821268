function A = matrix(name, A)
% A as a floating-point matrix for the function NAME, which refuses integers and pages.
if isinteger(A)
    error('%s is not defined for %s matrices: convert with double or single.', name, class(A));
end
if ndims(A) > 2
    if numel(A) ~= size(A, 1) * size(A, 2)
        error('%s needs a matrix, not an array with more dimensions.', name);
    end
    A = reshape(A, size(A, 1), size(A, 2));
end
A = m2c.tofloat(A);
end
