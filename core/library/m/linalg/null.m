function Z = null(A, varargin)
% An orthonormal basis of the null space.
[~, tolerance] = m2c.flags('null', {}, varargin{:});
[~, s, V] = svd(A, 'vector');
Z = V(:, sum(m2c.significant(s, A, tolerance{:}), 1) + 1:end);
end
