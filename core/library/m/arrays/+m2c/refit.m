function y = refit(name, choose, y, lengths, varargin)
% The body of resize, paddata and trimdata; CHOOSE gives the new length from the present and the wanted one.
options = m2c.options(name, struct('Dimension', [], 'FillValue', 0), varargin{:});
if numel(lengths) == 1
    dims = m2c.stretchdim(y, choose(1, lengths), {options.Dimension}, 1);
else
    dims = m2c.argument({options.Dimension}, 1, 1:numel(lengths));
end
for k = coder.unroll(1:numel(lengths))
    y = m2c.window(y, dims(k), 1:choose(size(y, dims(k)), lengths(k)), options.FillValue);
end
end
