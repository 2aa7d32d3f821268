function Q = orth(A, varargin)
% An orthonormal basis of the range.
[U, s, ~] = svd(A, 'econ', 'vector');
Q = U(:, 1:sum(m2c.significant(s, A, varargin{:}), 1));
end
