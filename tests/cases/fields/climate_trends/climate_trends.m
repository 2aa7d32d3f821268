function stats = climate_trends(temp, lat, years) %#codegen
% Trends and their Mann-Kendall significance in a lon x lat x month record with gaps.
[nx, ny, nt] = size(temp);
monthly = reshape(temp, nx, ny, 12, nt/12);
valid = ~isnan(monthly);
monthly(~valid) = 0;
climatology = sum(monthly, 4) ./ sum(valid, 4);
annual = squeeze(sum((monthly - climatology) .* valid, 3) ./ sum(valid, 3));

slope = nan(nx, ny); pValue = nan(nx, ny);
for i = 1:nx
    for j = 1:ny
        y = squeeze(annual(i, j, :));
        ok = isfinite(y);
        if sum(ok) < 5, continue; end
        coef = polyfit(years(ok) - years(1), y(ok)', 1);
        slope(i, j) = 10*coef(1);
        y = y(ok); m = numel(y);
        S = sum(sum(triu(sign(y' - y), 1)));
        z = (S - sign(S)) / sqrt(m*(m - 1)*(2*m + 5)/18);
        pValue(i, j) = erfc(abs(z)/sqrt(2));
    end
end
w = repmat(cosd(lat(:)'), nx, 1);
good = ~isnan(slope);
stats = struct('slope', slope, 'global', sum(slope(good) .* w(good)) / sum(w(good)), ...
    'significant', nnz(pValue < 0.05), 'spread', prctile(slope(good), [5 50 95]));
end
