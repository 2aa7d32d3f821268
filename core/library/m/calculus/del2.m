function L = del2(u, varargin)
% The discrete Laplacian over twice the number of dimensions, extrapolated at the edges.
if m2c.known(isvector(u))
    dims = m2c.firstdim(u);
else
    dims = [2, 1, 3:ndims(u)];
end
L = zeros(size(u), 'like', u);
for k = coder.unroll(1:numel(dims))
    L = L + curvature(u, dims(k), m2c.argument(varargin, max(min(k, numel(varargin)), 1), 1));
end
L = L / ndims(u);
end

function y = curvature(u, dim, spacing)
[u, sz] = m2c.columns(u, dim);
n = size(u, 1);
if n < 3
    y = zeros(size(u), 'like', u);
else
    h = diff(m2c.positions(spacing, n), 1, 1);
    inner = diff(diff(u, 1, 1) ./ h, 1, 1) ./ (h(1:end - 1, :) + h(2:end, :));
    first = inner(1, :) + (inner(1, :) - inner(min(2, end), :)) * h(1) / h(2);
    last = inner(end, :) + (inner(end, :) - inner(max(end - 1, 1), :)) * h(end) / h(end - 1);
    y = [first; inner; last];
end
y = m2c.uncolumns(y, sz, dim);
end
