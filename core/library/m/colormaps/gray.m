function map = gray(varargin)
% A colour map from black to white.
map = repmat(m2c.ramp(varargin{:}), 1, 3);
end
