function X = pinv(A, varargin)
% The Moore-Penrose pseudoinverse, ignoring singular values below a tolerance.
[U, s, V] = m2c.svd(m2c.matrix('pinv', A), true);
X = V * (m2c.select(m2c.significant(s, A, varargin{:}), 1 ./ s, 0) .* U');
end
