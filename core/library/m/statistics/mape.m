function e = mape(forecast, actual, varargin)
% The mean absolute percentage error of a forecast.
e = 100 * mean(abs((actual - forecast) ./ actual), varargin{:});
end
