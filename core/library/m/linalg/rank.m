function r = rank(A, varargin)
% The number of singular values above a tolerance.
s = svd(A);
if any(isnan(s))
    error('rank needs a matrix without NaN or Inf.');
end
r = sum(m2c.significant(s, A, varargin{:}), 1);
end
