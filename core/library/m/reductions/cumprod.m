function y = cumprod(x, varargin)
% Cumulative products.
y = m2c.cumulative('prod', 1, x, varargin{:});
end
