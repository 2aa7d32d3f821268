function y = blkdiag(y, varargin)
% A block-diagonal matrix.
for k = coder.unroll(1:numel(varargin))
    block = varargin{k};
    y = [y, zeros(size(y, 1), size(block, 2), 'like', y); zeros(size(block, 1), size(y, 2), 'like', y), block];
end
end
