function x = ones(varargin)
% An array of ones.
x = m2c.filled('ones', 1, varargin{:});
end
