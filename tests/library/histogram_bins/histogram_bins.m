function r = histogram_bins(A, v, n, o, three, q)
% Counting values in bins.
[r.histc, r.histc_b] = histc(v, [1 3 5 9]);
r.histc_2 = histc(A, -2:3:7);
r.histc_3 = histc(n', 0:2:8);
[r.hist, r.hist_b] = hist(v);
[r.hist_2, r.hist_2_b] = hist(q, 4);
r.hist_3 = hist(n, [0 3 6]);
[r.histcounts, r.histcounts_b, r.histcounts_c] = histcounts(v, [1 3 5 9]);
% Worked: deal([3 2 3], [1 3 5 9], [2 1 2 1 3 3 1 3])
[r.histcounts_2, r.histcounts_2_b] = histcounts(q, 6);  % Worked: deal([2 2 2 2 1 1], 0:4.9:29.4)
[r.histcounts_3, r.histcounts_3_b] = histcounts(v);  % Worked: deal([2 1 1 1 1 1 0 0 1], 0.5:9.5)
[r.histcounts_4, r.histcounts_4_b] = histcounts(q, 'BinWidth', 10);  % Worked: deal([4 4 2], 0:10:30)
[r.histcounts_5, r.histcounts_5_b] = histcounts(q, three, 'BinLimits', [5 20]);  % Worked: deal([2 2 2], 5:5:20)
[r.histcounts_6, r.histcounts_6_b] = histcounts(q * 10);  % Octave: deal(histc(q * 10, 0:100:300)(1:3), 0:100:300)
r.histcounts_7 = histcounts(n, [0 4 8], 'Normalization', 'probability');  % Worked: [1 2] / 7
r.histcounts_8 = histcounts(v, [1 3 9], 'Normalization', 'pdf');  % Worked: [3 / 16, 5 / 48]
r.histcounts_9 = histcounts(v, [1 3 9], 'Normalization', 'cdf');  % Worked: [3 8] / 8
r.histcounts_10 = histcounts(o, 0:2);  % Worked: [0 0]
r.histcounts2 = histcounts2(v, fliplr(v), [0 4 8], [0 3 6 9]);  % SciPy: [2 1 1; 1 1 1]
r.discretize = discretize(n, [0 2 7]);  % Worked: [NaN 2 2 NaN NaN 2 NaN]
r.discretize_2 = discretize(v, [1 4 9], 'IncludedEdge', 'right');  % Worked: [1 1 1 1 2 2 1 2]
r.discretize_3 = discretize(v, [1 4 9], [10 20]);  % Worked: [10 10 20 10 20 20 10 20]
end
