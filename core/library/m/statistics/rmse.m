function e = rmse(forecast, actual, varargin)
% The root mean square of the differences between two arrays.
e = rms(forecast - actual, varargin{:});
end
