function [y, index] = sort(x, varargin)
% Sort along a dimension, keeping equal elements in order.
if nargout < 2
    y = m2c.sorted('sort', x, varargin{:});
else
    [y, index] = m2c.sorted('sort', x, varargin{:});
end
end
