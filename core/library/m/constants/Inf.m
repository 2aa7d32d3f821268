function x = Inf(varargin)
% Infinity, or an array of it.
if nargin == 0
    x = 1 / 0;
else
    x = m2c.filled('Inf', 1 / 0, varargin{:});
end
end
