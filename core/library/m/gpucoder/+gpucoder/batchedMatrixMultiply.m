function varargout = batchedMatrixMultiply(varargin)
% The products A1*B1, A2*B2 and so on.
varargout = m2c.products('gpucoder.batchedMatrixMultiply', 2, varargin{:});
end
