function r = large_statistics(x, X)
% Sizes at which medians, least squares and look-ups take another route.
r.middle = median(x);
% The sample that guides the median sees only zeros here.
misleading = x + 1;
misleading(floor(mod((1:2048)' * 0.6180339887498949, 1) * numel(x)) + 1) = 0;
r.misled = median(misleading);
r.missing = isnan(median([x; NaN]));
r.rows = median(X, 2);
r.fit = X(:, 1:3) \ X(:, 4);
r.fits = X(:, 1:2) \ X(:, 3:4);
r.saturated = uint32(cumsum(uint32(2 * x)));
r.values = svd(X);
[~, R] = qr(X, 0);
r.triangle = abs(R);
r.even = interp1(0:0.1:149.9, X(:, 1), 70 * (X(:, 2) + 1));
r.uneven = interp1((0:1499) .^ 2, X(:, 1), 1e6 * (X(:, 2) + 1));
end
