function r = masked_expansion(X, w)
% Selections by one mask that expand against each other, and against arrays that were not selected.
keep = w > 0;
d = X';
r.weighted = sum(d(:, keep) .* sqrt(w(keep)), 2);
r.spread = std(X(keep, :));
r.nearest = min(sum((X(keep, :) - X(1, :) / 2) .^ 2, 2));
r.lengths = sum(X(keep, :) .^ 2, 2);
r.outer = sum(w(keep)' .* w(keep), 2);
r.crossed = sum(X(keep, :) .* w(1:nnz(keep))', 1);
[r.cleared, r.scaled] = deal(X, d);
r.cleared(keep, :) = 7;
r.scaled(:, keep) = d(:, keep) ./ sqrt(w(keep));
r.nothing = sum(d(:, w > 2) .* w(w > 2), 2);
end
