function y = cummin(x, varargin)
% Cumulative minima.
y = m2c.cumulative('min', [], x, varargin{:});
end
