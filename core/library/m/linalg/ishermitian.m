function tf = ishermitian(A, varargin)
% True when A equals its conjugate transpose, or with 'skew' the negative of that.
tf = m2c.mirrors('ishermitian', A, true, varargin{:});
end
