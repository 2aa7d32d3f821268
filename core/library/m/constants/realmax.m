function y = realmax(varargin)
% The largest finite floating-point number.
y = m2c.floatlimit('realmax', 1.7976931348623157e308, 3.4028234663852886e38, varargin{:});
end
