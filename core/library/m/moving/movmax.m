function y = movmax(x, k, varargin)
% Maxima over a sliding window.
y = m2c.slideextreme('movmax', @max, -Inf, x, k, varargin{:});
end
