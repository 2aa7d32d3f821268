function tf = issymmetric(A, varargin)
% True when A equals its transpose, or with 'skew' the negative of that.
tf = m2c.mirrors('issymmetric', A, false, varargin{:});
end
