function n = vecnorm(A, varargin)
% The p-norm of each vector along a dimension.
if nargin < 3
    A = m2c.defaultdim(A);
end
n = m2c.pnorm(m2c.tofloat(A), m2c.argument(varargin, 1, 2), m2c.dimension(A, varargin, 2));
end
