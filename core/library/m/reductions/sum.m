function y = sum(x, varargin)
% The sum of the elements along a dimension.
if nargin == 1
    [x, dim] = m2c.defaultdim(x);
    y = m2c.reduce('sum', m2c.summable(x), dim);
elseif nargin == 2 && m2c.isdimension(varargin{1})
    y = m2c.reduce('sum', m2c.summable(x), varargin{1});
else
    y = m2c.total('sum', 0, x, varargin{:});
end
end
