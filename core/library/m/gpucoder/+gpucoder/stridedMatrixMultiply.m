function D = stridedMatrixMultiply(A, B, varargin)
% The products of the pages of two arrays.
results = m2c.products('gpucoder.stridedMatrixMultiply', 2, A, B, varargin{:});
D = results{1};
end
