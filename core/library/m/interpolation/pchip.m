function result = pchip(x, y, varargin)
% The shape-preserving cubic through points, or its values at XQ.
result = m2c.piecewise('pchip', x, y, varargin{:});
end
