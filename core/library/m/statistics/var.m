function [v, centre] = var(x, varargin)
% The variance along a dimension; the weight is 0 to divide by N-1, 1 to divide by N, or a vector.
if isinteger(x)
    error('var and std need floating-point data: convert it with double.');
end
weight = 0;
if nargin > 1 && ~m2c.istext(varargin{1})
    weight = m2c.argument(varargin, 1, 0);
    varargin = varargin(2:end);
end
[x, dim, given] = m2c.reduction('var', m2c.nanflags(), m2c.tofloat(x), varargin{:});
if numel(weight) == 1
    weight = weight(1);
    if weight ~= 0 && weight ~= 1 && size(x, dim) ~= 1
        error('The weight of var and std is 0, 1 or a vector; the dimension comes third.');
    end
    [terms, count] = m2c.present(x, dim, given, 0);
    centre = sum(terms, dim) ./ count;
    squares = m2c.squared(x - centre);
    divisor = count - (weight == 0 & count > 1);
else
    if numel(weight) ~= size(x, dim)
        error('var and std have %g weights for %g values.', numel(weight), size(x, dim));
    end
    weight = m2c.lay(weight, x, dim) .* ~(m2c.omitsnan(given) & isnan(x));
    divisor = sum(weight, dim);
    centre = sum(m2c.present(weight .* x, dim, given, 0), dim) ./ divisor;
    squares = weight .* m2c.squared(x - centre);
end
if m2c.omitsnan(given)
    squares = m2c.select(isnan(x), 0, squares);
end
v = sum(squares, dim) ./ divisor;
end
