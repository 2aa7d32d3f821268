function n = norm(A, p)
% The 1, 2, Inf or 'fro' norm of a matrix, or any p-norm of a vector.
if nargin < 2
    p = 2;
end
if ~m2c.istext(p)
    n = by_order(m2c.matrix('norm', A), p);
elseif strcmpi(p, 'fro')
    n = m2c.euclidean(m2c.matrix('norm', A(:)), 1);
elseif strcmpi(p, 'inf')
    n = by_order(m2c.matrix('norm', A), Inf);
else
    m2c.badoption('norm', p);
end
end

function n = by_order(A, p)
[rows, cols] = size(A);
if m2c.known(cols == 1) || rows == 1 || cols == 1
    n = m2c.pnorm(A(:), p, 1);
elseif p == 1
    n = m2c.largest(m2c.reduce('sum', abs(A), 1), 2);
elseif p == Inf
    n = m2c.largest(m2c.reduce('sum', abs(A), 2), 1);
elseif p == 2
    n = m2c.largest(abs(A(:)), 1);
    if isfinite(n)
        n = m2c.largest(svd(A), 1);
    end
else
    error('The norm of a matrix must be 1, 2, Inf or ''fro''.');
end
end
