function y = rms(x, varargin)
% The root mean square along a dimension.
y = sqrt(mean(m2c.squared(m2c.tofloat(x)), varargin{:}));
end
