function y = betainc(x, a, b, varargin)
% The regularised incomplete beta function, of the lower tail unless 'upper' is given.
given = m2c.flags('betainc', {'lower', 'upper'}, varargin{:});
y = m2c.pointwise(@(x, a, b) m2c.betatail(x, a, b, given.upper), x, a, b);
end
