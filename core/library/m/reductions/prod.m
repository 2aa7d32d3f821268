function y = prod(x, varargin)
% The product of the elements along a dimension.
if nargin == 1
    [x, dim] = m2c.defaultdim(x);
    y = m2c.reduce('prod', m2c.summable(x), dim);
else
    y = m2c.total('prod', 1, x, varargin{:});
end
end
