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
[Q, R] = m2c.qr(A, given.econ || ~isempty(data));
k = m2c.min(size(A, 1), size(A, 2));
turn = [m2c.phase(m2c.diagonal(R)).', conj(m2c.phases(Q(:, k + 1:end)))];
Q = Q .* turn;
R = m2c.select((1:size(R, 1))' == (1:size(R, 2)), abs(R), triu(R .* turn'));
if nargout < 2
    Q = R;
end
end
