function [m, index] = nanmin(x, varargin)
% The smallest elements, leaving NaN out as min does.
if nargout < 2
    m = min(x, varargin{:});
else
    [m, index] = min(x, varargin{:});
end
end
