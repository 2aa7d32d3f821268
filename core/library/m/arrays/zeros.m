function x = zeros(varargin)
% An array of zeros.
x = m2c.filled('zeros', 0, varargin{:});
end
