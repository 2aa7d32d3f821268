function map = autumn(varargin)
% A colour map from red to yellow.
map = [1, 0, 0] + m2c.ramp(varargin{:}) .* [0, 1, 0];
end
