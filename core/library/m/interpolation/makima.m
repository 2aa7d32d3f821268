function result = makima(x, y, varargin)
% The modified Akima cubic through points, or its values at XQ.
result = m2c.piecewise('makima', x, y, varargin{:});
end
