function [m, index] = max(x, varargin)
% The largest elements along a dimension, or the larger of two arrays.
if nargin == 2 && nargout < 2
    m = m2c.max(x, varargin{1});
elseif nargout < 2
    m = m2c.extremum('max', x, varargin{:});
else
    [m, index] = m2c.extremum('max', x, varargin{:});
end
end
