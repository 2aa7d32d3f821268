function y = movmin(x, k, varargin)
% Minima over a sliding window.
y = m2c.slideextreme('movmin', @min, Inf, x, k, varargin{:});
end
