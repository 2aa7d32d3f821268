function map = cool(varargin)
% A colour map from cyan to magenta.
map = [0, 1, 1] + m2c.ramp(varargin{:}) .* [1, -1, 0];
end
