function K = kron(A, B)
% The Kronecker product.
[m, n] = size(A);
[p, q] = size(B);
K = reshape(reshape(A, 1, m, 1, n) .* reshape(B, p, 1, q, 1), m * p, n * q);
if islogical(A) && islogical(B)
    K = K ~= 0;
end
end
