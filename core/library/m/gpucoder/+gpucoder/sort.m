function [y, index] = sort(x, varargin)
% Sort on the GPU, as sort does.
[y, index] = m2c.sorted('gpucoder.sort', x, varargin{:});
end
