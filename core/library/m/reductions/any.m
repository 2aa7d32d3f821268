function tf = any(x, varargin)
% Whether any element along a dimension is neither zero nor NaN.
[x, dim] = m2c.plainreduction('any', x, varargin{:});
if isfloat(x)
    x = x ~= 0 & ~isnan(x);
end
tf = m2c.reduce('any', x, dim);
end
