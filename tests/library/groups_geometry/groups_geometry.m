function r = groups_geometry(A, B, v, c, N, n, two, three)
% Groups, ranks, distances and hulls.
r.nanmedian = nanmedian(n);  % Worked: 3
r.nanvar = nanvar(n);  % Octave: var([2 7 -1 4])
[r.nanmax, r.nanmax_b] = nanmax(N);  % Octave: max(N)
r.nanmin = nanmin(n);  % Octave: min(n)
r.moment = moment(A, 3);  % Octave: mean(center(A) .^ 3)
r.tiedrank = tiedrank([v, NaN]);  % Octave: [ranks(v), NaN]
[r.findgroups, r.findgroups_b] = findgroups([v(1:4), NaN]);  % Worked: deal([2 1 3 1 NaN], [1 3 4])
r.splitapply = splitapply(@sum, v, 1 + mod(1:8, two));  % Worked: [17 14]
[r.groupcounts, r.groupcounts_b] = groupcounts(v');  % Worked: deal([2; 1; 1; 1; 1; 1; 1], [1; 2; 3; 4; 5; 6; 9])
r.pdist = pdist(A');  % SciPy: [11.6619037897 10.4403065089 4.12310562562 16.7630546142 10.4403065089 9.38083151965]
r.squareform = squareform(v(1:6));  % Worked: [0 3 1 4; 3 0 1 5; 1 1 0 9; 4 5 9 0]
[r.knnsearch, r.knnsearch_b] = knnsearch(v', c + 0.1);  % Worked: deal([1; 2; 2; 8; 3], [0.4; 1.9; 0.9; 1.1; 0.1])
r.knnsearch_2 = knnsearch(v', c + 0.1, 'K', 2);  % Worked: [1 7; 2 4; 2 4; 8 6; 3 5]
r.rectint = rectint(abs(A), abs(B) + 1);
[r.convhull, r.convhull_b] = convhull([1 0 4 2 4 0], [1 0 0 1.5 three 2]);  % Worked: deal([2; 3; 5; 6; 2], 10)
r.peaks = peaks(three + 1);
end
