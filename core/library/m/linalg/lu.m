function [L, U, P] = lu(A, varargin)
% Triangular factors with row pivoting: P * A = L * U, or with 'vector', A(P, :) = L * U.
given = m2c.flags('lu', {'vector', 'matrix'}, varargin{:});
[m, n] = size(A);
[L, p] = m2c.lu(m2c.matrix('lu', A));
if nargout < 2
    return
end
k = m2c.min(m, n);
U = triu(L(1:k, :));
L = tril(L(:, 1:k), -1) + eye(m, k);
if nargout == 2
    L(p, :) = L;
elseif given.vector
    P = p;
else
    P = m2c.like(p' == (1:m), L);
end
end
