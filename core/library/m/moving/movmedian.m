function y = movmedian(x, k, varargin)
% Medians over a sliding window.
y = m2c.like(m2c.slideorder('movmedian', @(windows) median(windows, 3, 'omitnan'), x, k, varargin{:}), x);
end
