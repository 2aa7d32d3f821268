function n = vecnorm(A, varargin)
% The p-norm of each vector along a dimension.
n = m2c.pnorm(m2c.tofloat(A), m2c.argument(varargin, 1, 2), m2c.dimension(A, varargin, 2));
end
