function varargout = batchedMatrixMultiplyAdd(varargin)
% The sums A1*B1 + C1, A2*B2 + C2 and so on.
varargout = m2c.products('gpucoder.batchedMatrixMultiplyAdd', 3, varargin{:});
end
