function y = iqr(x, varargin)
% The distance between the first and third quartiles.
[x, dim] = m2c.plainreduction('iqr', x, varargin{:});
y = diff(prctile(x, [25, 75], dim), 1, dim);
end
