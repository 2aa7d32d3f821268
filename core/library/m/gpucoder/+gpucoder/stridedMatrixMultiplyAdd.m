function D = stridedMatrixMultiplyAdd(A, B, C, varargin)
% The products of the pages of two arrays, added to a third.
results = m2c.products('gpucoder.stridedMatrixMultiplyAdd', 3, A, B, C, varargin{:});
D = results{1};
end
