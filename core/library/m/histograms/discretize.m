function [y, edges] = discretize(x, edges, varargin)
% The bin that each value falls in, or a value given for that bin; NaN outside the edges.
[values, rest] = m2c.leading(varargin{:});
options = m2c.options('discretize', struct('IncludedEdge', 'left'), rest{:});
side = m2c.flags('discretize', {'left', 'right'}, options.IncludedEdge);
edges = m2c.binedges(x, edges, [], [], 'auto');
if side.left
    bin = m2c.binof(x, edges);
else
    bin = max(m2c.lookup(edges, x, true), 1) .* (x >= edges(1) & x <= edges(end));
end
if isempty(values)
    y = m2c.select(bin > 0, bin, NaN);
else
    y = m2c.select(bin > 0, m2c.gather(values{1}, max(bin, 1)), NaN);
end
end
