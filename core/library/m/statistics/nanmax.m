function [m, index] = nanmax(x, varargin)
% The largest elements, leaving NaN out as max does.
if nargout < 2
    m = max(x, varargin{:});
else
    [m, index] = max(x, varargin{:});
end
end
