function map = spring(varargin)
% A colour map from magenta to yellow.
map = [1, 0, 1] + m2c.ramp(varargin{:}) .* [0, 1, -1];
end
