function x = gammaincinv(y, a, varargin)
% The inverse of gammainc.
given = m2c.flags('gammaincinv', {'lower', 'upper'}, varargin{:});
x = m2c.pointwise(@(y, a) m2c.invert(@(x) m2c.gammatail(x, a, given.upper), y, given.upper, Inf), y, a);
end
