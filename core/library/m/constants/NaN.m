function x = NaN(varargin)
% Not-a-number, or an array of it.
if nargin == 0
    x = 0 / 0;
else
    x = m2c.filled('NaN', 0 / 0, varargin{:});
end
end
