function r = rank(A, varargin)
% The number of singular values above a tolerance.
r = sum(m2c.significant(svd(A), A, varargin{:}), 1);
end
