function x = norminv(p, varargin)
% The inverse of the normal distribution function.
x = m2c.argument(varargin, 1, 0) - sqrt(2) * m2c.argument(varargin, 2, 1) .* erfcinv(2 * p);
end
