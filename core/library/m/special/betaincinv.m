function x = betaincinv(y, a, b, varargin)
% The inverse of betainc.
given = m2c.flags('betaincinv', {'lower', 'upper'}, varargin{:});
x = m2c.pointwise(@(y, a, b) m2c.invert(@(x) m2c.betatail(x, a, b, given.upper), y, given.upper, 1), y, a, b);
end
