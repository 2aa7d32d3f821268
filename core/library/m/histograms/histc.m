function [counts, bin] = histc(x, edges, varargin)
% Count the values from each edge up to the next; the last count is of values on the last edge.
dim = m2c.dimension(x, varargin, 1);
n = numel(edges);
bin = m2c.lookup(edges, x, false) .* (x <= edges(end));
if nargin == 2 && m2c.known(isvector(x))
    counts = m2c.orient(m2c.tally(bin, n), isrow(x));
else
    if nargin == 2
        dim = m2c.select(isscalar(x), 2, dim);
    end
    [lines, sz] = m2c.columns(bin, dim);
    counts = m2c.tally((lines + n * (0:size(lines, 2) - 1)) .* (lines > 0), n * size(lines, 2));
    counts = m2c.uncolumns(reshape(counts, n, size(lines, 2)), sz, dim);
end
end
