function result = spline(x, y, varargin)
% The cubic spline through points, not-a-knot unless end slopes are given; or its values at XQ.
result = m2c.piecewise('spline', x, y, varargin{:});
end
