function [m, index] = min(x, varargin)
% The smallest elements along a dimension, or the smaller of two arrays.
if nargin == 2 && nargout < 2
    m = m2c.min(x, varargin{1});
elseif nargout < 2
    m = m2c.extremum('min', x, varargin{:});
else
    [m, index] = m2c.extremum('min', x, varargin{:});
end
end
