function tf = all(x, varargin)
% Whether no element along a dimension is zero.
[x, dim] = m2c.plainreduction('all', x, varargin{:});
tf = m2c.reduce('all', x, dim);
end
