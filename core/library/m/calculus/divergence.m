function d = divergence(varargin)
% The divergence of a vector field in two or three dimensions.
[slope, n] = m2c.vectorfield(varargin{:});
d = slope(1, 1) + slope(2, 2);
if n == 3
    d = d + slope(3, 3);
end
end
