function [U, S, V] = svds(A, varargin)
% A few singular values and vectors of a dense matrix: the 'largest' or the 'smallest'.
[given, data] = m2c.flags('svds', {'largest', 'smallest'}, varargin{:});
if numel(data) > 1
    m2c.badoption('svds', data{2});
end
[U, s, V] = svd(A, 'econ', 'vector');
k = m2c.min(m2c.argument(data, 1, 6), numel(s));
chosen = (1:k) + given.smallest * (numel(s) - k);
if nargout < 2
    U = s(chosen);
else
    U = U(:, chosen);
    S = diag(s(chosen));
    V = V(:, chosen);
end
end
