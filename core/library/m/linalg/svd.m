function [U, S, V] = svd(A, varargin)
% Singular values, or with more outputs the factors A = U * S * V'; 'econ' or 0, 'vector' or 'matrix'.
[given, data] = m2c.flags('svd', {'econ', 'vector', 'matrix'}, varargin{:});
A = m2c.matrix('svd', A);
[m, n] = size(A);
economy = given.econ || (~isempty(data) && m > n);
if nargout < 2
    [~, s, ~] = m2c.svd(A, true);
    if given.matrix
        k = m2c.min(m, n);
        U = spread(s, m2c.select(economy, k, m), m2c.select(economy, k, n));
    else
        U = s;
    end
    return
end
[U, s, V] = m2c.svd(A, economy);
% The vectors of one singular value turn together; those beyond have no partner.
k = numel(s);
turn = m2c.phases(V);
V = V ./ turn;
U = U ./ [turn(1, 1:k), m2c.phases(U(:, k + 1:end))];
if given.vector
    S = s;
else
    S = spread(s, size(U, 2), size(V, 2));
end
end

function S = spread(s, rows, cols)
S = m2c.select((1:rows)' == (1:cols), [s; zeros(rows - numel(s), 1)], 0);
end
