function [V, D, W] = eig(A, varargin)
% Eigenvalues, or right vectors, values and left vectors, of A or of the pair A, B.
% Those of a Hermitian matrix ascend; those of a triangular one follow its diagonal; others descend in magnitude.
[given, data] = m2c.flags('eig', {'vector', 'matrix', 'balance', 'nobalance', 'chol', 'qz'}, varargin{:});
A = m2c.square('eig', A);
if isempty(data)
    B = 1;
    [V, d] = of_matrix(A);
else
    [A, B] = m2c.system('eig', A, m2c.square('eig', data{1}));
    [V, d] = of_pair(A, B);
end
if given.matrix || (nargout > 1 && ~given.vector)
    D = diag(d);
else
    D = d;
end
if nargout < 2
    V = D;
    return
end
V = V ./ m2c.phases(V);
if nargout > 2
    W = inv(B * V)';
    W = W ./ m2c.euclidean(W, 1);
end
end

function [V, d] = of_matrix(A)
if ishermitian(A)
    [V, d] = m2c.eigh(A);
else
    [V, d] = m2c.eig(A);
    order = descending(d);
    if (size(A, 1) == 2 || istriu(A) || istril(A)) && all(imag(d) == 0)
        % Here each value belongs to an element of the diagonal, and MATLAB keeps it in that place.
        [~, places] = m2c.sort(real(m2c.diagonal(A)), true);
        [~, ranked] = m2c.sort(real(d), true);
        order(places) = ranked;
    end
    V = V(:, order);
    d = d(order);
end
end

function [V, d] = of_pair(A, B)
[R, flag] = m2c.chol(B);
if flag == 0 && ishermitian(A) && ishermitian(B)
    C = m2c.trisolve(R', m2c.trisolve(R', A, false, false)', false, false);
    [V, d] = m2c.eigh((C + C') / 2);
    V = m2c.trisolve(R, V, true, false);
elseif rcond(B) < eps(class(B))
    error('eig(A, B) needs a B that is not singular.');
else
    [V, d] = of_matrix(B \ A);
end
end

function order = descending(d)
% By magnitude, then real part, then imaginary part. The keys are coarse, so that rounding does not break ties.
unit = m2c.max(m2c.largest(abs(d), 1) * eps(class(d)) ^ 0.6, realmin(class(d)));
[~, order] = m2c.sort(imag(d), true);
[~, next] = m2c.sort(round(real(d(order)) / unit), true);
order = order(next);
[~, next] = m2c.sort(round(abs(d(order)) / unit), true);
order = order(next);
end
