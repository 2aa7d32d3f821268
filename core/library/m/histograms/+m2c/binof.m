function bin = binof(x, edges)
% The bin of each value, or 0. A bin holds its left edge, and the last one its right edge too.
bin = min(m2c.lookup(edges, x, false), numel(edges) - 1) .* (x <= edges(end));
end
