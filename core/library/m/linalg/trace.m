function t = trace(A)
% The sum of the diagonal of a square matrix.
if size(A, 1) ~= size(A, 2) || ~ismatrix(A)
    error('trace needs a square matrix.');
end
t = sum(m2c.diagonal(A), 1);
end
