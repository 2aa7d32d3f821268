function C = conv2(varargin)
% Convolve two matrices, or a matrix with a column and then a row; 'full', 'same' or 'valid'.
if m2c.istext(varargin{end})
    shape = varargin{end};
    varargin = varargin(1:end - 1);
else
    shape = 'full';
end
if numel(varargin) == 3
    C = conv2(conv2(varargin{3}, varargin{1}(:), shape), m2c.row(varargin{2}), shape);
    return
end
[A, K] = deal(varargin{:});
if ~ismatrix(A) || ~ismatrix(K)
    error('conv2 needs matrices: use convn for more dimensions.');
end
[firstRow, rows] = m2c.convspan('conv2', size(A, 1), size(K, 1), shape);
[firstCol, cols] = m2c.convspan('conv2', size(A, 2), size(K, 2), shape);
precision = m2c.floatclass(A, K);
C = m2c.conv2(m2c.cast(A, precision), m2c.cast(K, precision), firstRow, firstCol, rows, cols);
end
