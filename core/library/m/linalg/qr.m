function [Q, R, P] = qr(A, varargin)
% Orthogonal-triangular factors, with R's diagonal not negative; 'econ' or 0, and column pivoting with three outputs.
[given, data] = m2c.flags('qr', {'econ', 'vector', 'matrix'}, varargin{:});
if ~isempty(data) && ~isequal(data{1}, 0)
    error('The numeric option of qr must be 0.');
end
A = m2c.matrix('qr', A);
if nargout > 2
    P = m2c.pivots(A, A(:, []));
    A = A(:, P);
    if ~given.vector && isempty(data)
        P = m2c.like((1:size(A, 2))' == P, A);
    end
end
economy = given.econ || ~isempty(data);
[m, n] = size(A);
k = m2c.min(m, n);
[Q, R] = m2c.qr(A, economy || nargout < 2);
% R owes nothing to Q here, so that Q need not be formed for its sake.
turn = m2c.phase(m2c.diagonal(R)).';
Q = Q .* [turn, conj(m2c.phases(Q(:, k + 1:end)))];
R = R(1:k, :);
R = m2c.select((1:k)' == (1:n), abs(R), triu(R .* turn'));
if ~economy
    R = [R; zeros(m - k, n)];
end
if nargout < 2
    Q = R;
end
end
