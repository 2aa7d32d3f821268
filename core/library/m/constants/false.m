function x = false(varargin)
% Logical zero, or an array of it.
if nargin == 0
    x = logical(0);
else
    x = m2c.filled('false', logical(0), varargin{:});
end
end
