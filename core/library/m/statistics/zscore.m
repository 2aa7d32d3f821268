function [z, centre, spread] = zscore(x, varargin)
% Centre on the mean and scale by the standard deviation.
[spread, centre] = std(x, varargin{:});
z = (x - centre) ./ m2c.select(spread == 0, 1, spread);
end
