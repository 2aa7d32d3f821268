function y = gammainc(x, a, varargin)
% The regularised incomplete gamma function, of the lower tail unless 'upper' is given.
given = m2c.flags('gammainc', {'lower', 'upper'}, varargin{:});
y = m2c.pointwise(@(x, a) m2c.gammatail(x, a, given.upper), x, a);
end
