function r = usual_lengths(x, X, trips)
% What needs a constant, given values that are nearly always so: maxima in sizes, lists of cells, and ndims.
n = max(x);
r.counts = accumarray(x, 1, [n 1]);
r.tiled = repmat([1 2], [n 1]);
r.square = eye(max(max(X(:, :, 1))));
items = num2cell(x);
[first, second] = items{:};
records = struct('value', items(1:2 + (trips > 9)));
[third, fourth] = deal(records.value);
r.listed = [first, second, third, fourth];
r.blocks = cell2mat(arrayfun(@(k) k * x, 1:numel(x), 'UniformOutput', false));
r.unfolded = 0;
for dim = 1:ndims(X)
    moved = permute(X, [dim, 1:dim - 1, dim + 1:ndims(X)]);
    r.unfolded = r.unfolded + moved(2);
end
state = [];
total = 0;
for k = 1:trips
    [r.filtered, state] = filter([1 2 3], 1, x, state);
    total = total + single(k);
end
r.typed = cast(300, class(total)) + total;
r.grown = max(X(1:trips - 2, :, 1), [], 1);
r.grown(end + 2, 1) = 5;
end
