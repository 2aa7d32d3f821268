function y = mean(x, varargin)
% The mean of the elements along a dimension.
if nargin == 1
    [x, dim] = m2c.defaultdim(x);
    y = m2c.reduce('sum', m2c.tofloat(x), dim) / size(x, dim);
elseif nargin == 2 && m2c.isdimension(varargin{1})
    y = m2c.reduce('sum', m2c.tofloat(x), varargin{1}) / size(x, varargin{1});
else
    [x, dim, given] = m2c.reduction('mean', [m2c.nanflags(), {'default', 'double', 'native'}], x, varargin{:});
    [terms, count] = m2c.present(m2c.tofloat(x), dim, given, 0);
    if given.double
        terms = double(terms);
    end
    y = m2c.reduce('sum', terms, dim) ./ count;
    if given.native && isinteger(x)
        y = m2c.like(y, x);
    end
end
end
