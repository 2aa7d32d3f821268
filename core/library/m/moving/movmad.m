function y = movmad(x, k, varargin)
% Median absolute deviations over a sliding window.
y = m2c.slideorder('movmad', @(windows) mad(windows, 1, 3), x, k, varargin{:});
end
