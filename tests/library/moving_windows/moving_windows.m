function r = moving_windows(A, v, c, N, n, u, two, three)
% Statistics over sliding windows, and missing values.
r.movsum = movsum(v, three);
r.movsum_2 = movsum(v, 4);  % Worked: [4 8 9 11 19 17 22 17]
r.movsum_3 = movsum(v, [two 0]);  % Worked: [3 4 8 6 10 15 16 17]
r.movsum_4 = movsum(v, 3, 'Endpoints', 'discard');  % Octave: conv(v, [1 1 1], 'valid')
r.movsum_5 = movsum(v, 3, 'Endpoints', 'fill');  % Octave: [NaN, conv(v, [1 1 1], 'valid'), NaN]
r.movprod = movprod(c, 3);
r.movmean = movmean(v, 3);
r.movmean_2 = movmean(A, 3, 2);  % Octave: [mean(A(:, 1:2), 2), conv2(A, [1 1 1] / 3, 'valid'), mean(A(:, 3:4), 2)]
r.movmean_3 = movmean(n, 3, 'omitnan');  % Worked: [2 4.5 4.5 3 1.5 1.5 4]
r.movmax = movmax(n, 3);  % Worked: [2 7 7 7 4 4 4]
r.movmin = movmin(u, three);  % Worked: uint8([7 7 7 0 0])
r.movvar = movvar(v, 3);
r.movstd = movstd(v, 3, 1);  % Octave: movfun(@(x) std(x, 1), v, 3)
r.movmedian = movmedian(v, 5);
r.movmedian_2 = movmedian(n, 2, 'omitnan');  % Worked: [NaN 2 4.5 7 -1 1.5 4]
r.movmad = movmad(v, 3);  % Octave: movfun(@(x) mad(x, 1), v, 3)
r.smoothdata = smoothdata(v, 'movmean', 3);  % Octave: movmean(v, 3)
r.smoothdata_2 = smoothdata(v, 'gaussian', 5);
% Octave: conv(v, exp(-(-2:2) .^ 2 / 2), 'same') ./ conv(v .^ 0, exp(-(-2:2) .^ 2 / 2), 'same')
r.ismissing = ismissing(N);  % Octave: isnan(N)
r.ismissing_2 = ismissing(v, [1 9]);  % Octave: v == 1 | v == 9
r.anymissing = anymissing(n);  % Worked: true
r.standardizeMissing = standardizeMissing(v, 1);  % Worked: [3 NaN 4 NaN 5 9 2 6]
r.rmmissing = rmmissing(n);  % Worked: [2 7 -1 4]
[r.rmmissing_2, r.rmmissing_2_b] = rmmissing(N);  % Worked: deal([2 6 7], [true; true; true; false])
r.fillmissing = fillmissing(n, 'constant', 0);  % Worked: [0 2 7 0 -1 4 0]
r.fillmissing_2 = fillmissing(n, 'previous');  % Worked: [NaN 2 7 7 -1 4 4]
r.fillmissing_3 = fillmissing(N, 'next');  % Worked: [1 5 3; 4 5 -2; 2 8 -2; 2 6 7]
r.fillmissing_4 = fillmissing(n, 'nearest');  % Worked: [2 2 7 -1 -1 4 4]
r.fillmissing_5 = fillmissing(n, 'linear');  % Octave: interp1([2 3 5 6], [2 7 -1 4], 1:7, 'linear', 'extrap')
r.isoutlier = isoutlier([v, 40]);  % Worked: (1:9) == 9
r.isoutlier_2 = isoutlier(v, 'mean', 'ThresholdFactor', 1);  % Octave: abs(v - mean(v)) > std(v)
r.isoutlier_3 = isoutlier([v, -30], 'quartiles');  % Worked: (1:9) == 9
r.islocalmax = islocalmax([v, 6, 6, 0]);  % Worked: ismember(1:11, [3 6 9])
r.islocalmin = islocalmin(v);  % Worked: ismember(1:8, [2 4 7])
end
