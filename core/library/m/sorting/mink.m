function [y, index] = mink(x, k, varargin)
% The K smallest elements along a dimension.
[y, index] = m2c.leaders('mink', 'ascend', x, k, varargin{:});
end
