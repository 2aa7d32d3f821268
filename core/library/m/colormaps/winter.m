function map = winter(varargin)
% A colour map from blue to green.
map = [0, 0, 1] + m2c.ramp(varargin{:}) .* [0, 1, -0.5];
end
