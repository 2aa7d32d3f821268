function map = copper(varargin)
% A colour map from black to copper.
map = min(m2c.ramp(varargin{:}) .* [1.25, 0.7812, 0.4975], 1);
end
