function map = summer(varargin)
% A colour map from green to yellow.
map = [0, 0.5, 0.4] + m2c.ramp(varargin{:}) .* [1, 0.5, 0];
end
