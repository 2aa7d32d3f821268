function vq = gridded(name, dims, varargin)
% The body of interp2, interp3 and interpn; the Kth coordinate runs along dimension DIMS(K).
[data, rest] = m2c.leading(varargin{:});
method = m2c.flags(name, {'linear', 'nearest', 'cubic', 'spline'}, m2c.argument(rest, 1, 'linear'));
n = numel(dims);
hasGrid = numel(data) == 2 * n + 1;
V = m2c.tofloat(data{1 + n * hasGrid});
if numel(data) <= 2
    queries = cell(1, n);
    for k = coder.unroll(1:n)
        queries{k} = m2c.lay(1:2 ^ -m2c.argument(data, 2, 1):size(V, dims(k)), V, dims(k));
    end
elseif hasGrid || numel(data) == n + 1
    queries = crossed(data(end - n + 1:end), V, dims);
else
    error('%s takes %d coordinates of the grid, the values, and %d coordinates of the queries.', name, n, n);
end
[offsets, weights] = deal(cell(1, n));
outside = false;
for k = coder.unroll(1:n)
    dim = dims(k);
    count = size(V, dim);
    if count < 2
        error('%s needs at least two points along each dimension.', name);
    end
    q = m2c.tofloat(queries{k});
    if hasGrid
        [points, order] = m2c.ascending(axis_of(data{k}, V, dim), (1:count)');
        V = m2c.take(V, dim, order);
        [bin, t] = m2c.locate(points, q);
    else
        points = (1:count)';
        bin = min(max(floor(double(q)), 1), count - 1);
        t = q - bin;
    end
    outside = outside | t < 0 | t > 1;
    [V, offsets{k}, weights{k}] = taps(method, V, dim, points, bin, t);
end
vq = combine(V, dims, offsets, weights, 1);
if numel(rest) > 1 || ~method.spline
    vq = m2c.select(outside, m2c.argument(rest, 2, NaN), vq);
end
end

function points = axis_of(grid, V, dim)
% The coordinates along DIM, from a vector or from a full grid.
sz = size(V);
points = m2c.gather(grid, 1 + (0:sz(dim) - 1)' * m2c.select(isvector(grid), 1, prod(sz(1:dim - 1))));
end

function queries = crossed(queries, V, dims)
% Vectors that differ in orientation span a grid; arrays of one size are scattered points.
spansGrid = false;
for k = coder.unroll(2:numel(queries))
    spansGrid = spansGrid || (isrow(queries{k}) ~= isrow(queries{1}) && numel(queries{k}) > 1 && numel(queries{1}) > 1);
end
for k = coder.unroll(1:numel(queries))
    if ~m2c.known(~spansGrid)
        laid = size(m2c.lay(queries{k}, V, dims(k)));
        rank = max(numel(laid), ndims(queries{k}));
        sz = m2c.select(spansGrid, m2c.padsize(laid, rank), m2c.padsize(size(queries{k}), rank));
        queries{k} = reshape(queries{k}, sz);
    end
end
end

function [V, offsets, weights] = taps(method, V, dim, points, bin, t)
% Which samples along DIM each query mixes, counted from 0, and their weights. V gains what the method needs.
count = numel(points);
if method.nearest
    offsets = {bin - (t < 0.5)};
    weights = {m2c.select(isnan(t), t, 1)};
elseif method.linear
    offsets = {bin - 1, bin};
    weights = {1 - t, t};
elseif method.cubic
    % Keys' cubic convolution, with a parabola's value beyond each end.
    beyond = @(k) 3 * (m2c.take(V, dim, k(1)) - m2c.take(V, dim, k(2))) + m2c.take(V, dim, k(3));
    V = cat(dim, beyond(1:3), V, beyond(count - (0:2)));
    offsets = {bin - 1, bin, bin + 1, bin + 2};
    w = m2c.hermite(t, 0.5);
    weights = {-w{3}, w{1} - w{4}, w{2} + w{3}, w{4}};
else
    [lines, sz] = m2c.columns(V, dim);
    V = cat(dim, V, m2c.uncolumns(m2c.slopes(points, lines, 'spline'), sz, dim));
    offsets = {bin - 1, bin, count + bin - 1, count + bin};
    weights = m2c.hermite(t, m2c.gather(points, bin + 1) - m2c.gather(points, bin));
end
end

function total = combine(V, dims, offsets, weights, total)
% The weighted sum over every combination of one tap from each dimension.
sz = m2c.padsize(size(V), numel(dims));
count = numel(offsets{1});
for corner = coder.unroll(0:count ^ numel(dims) - 1)
    at = 1;
    weight = 1;
    for k = coder.unroll(1:numel(dims))
        tap = mod(floor(corner / count ^ (k - 1)), count) + 1;
        at = at + offsets{k}{tap} * prod(sz(1:dims(k) - 1));
        weight = weight .* weights{k}{tap};
    end
    if corner == 0
        total = weight .* m2c.gather(V, at);
    else
        total = total + weight .* m2c.gather(V, at);
    end
end
end
