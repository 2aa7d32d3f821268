function [y, index] = maxk(x, k, varargin)
% The K largest elements along a dimension.
[y, index] = m2c.leaders('maxk', 'descend', x, k, varargin{:});
end
