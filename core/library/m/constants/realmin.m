function y = realmin(varargin)
% The smallest positive normal floating-point number.
y = m2c.floatlimit('realmin', 2.2250738585072014e-308, 1.1754943508222875e-38, varargin{:});
end
