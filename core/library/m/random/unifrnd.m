function x = unifrnd(low, high, varargin)
% Random numbers that are uniform between two limits.
x = low + (high - low) .* rand(m2c.drawsize(low + high, varargin{:}));
end
