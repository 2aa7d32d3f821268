function y = total(op, neutral, x, varargin)
% The body of sum and prod.
[x, dim, given] = m2c.reduction(op, [m2c.nanflags(), {'default', 'double', 'native'}], x, varargin{:});
terms = m2c.present(m2c.summable(x), dim, given, neutral);
if given.double
    terms = double(terms);
end
y = m2c.reduce(op, terms, dim);
if given.native && islogical(x)
    y = y ~= 0;
end
end
