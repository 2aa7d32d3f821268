function x = true(varargin)
% Logical one, or an array of it.
if nargin == 0
    x = logical(1);
else
    x = m2c.filled('true', logical(1), varargin{:});
end
end
