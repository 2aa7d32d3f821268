function r = sort_orders(A, v, c, N, n, T, k, z, e, b, two, R)
% Sorting elements and rows.
r.sort = sort(v);
r.sort_2 = sort(A, two);
r.sort_3 = sort(T, 3, 'descend');
r.sort_4 = sort(e);
r.sort_5 = sort(b);
r.sort_6 = sort('hello');
[r.sort_7, r.sort_7_b] = sort(v, 'descend');
[r.sort_8, r.sort_8_b] = sort(n);
[r.sort_9, r.sort_9_b] = sort(n, 'descend');
[r.sort_10, r.sort_10_b] = sort(k, 2);
[r.sort_11, r.sort_11_b] = sort([z, 1i * z]);
r.real = real(sort(ifft(fft([1 -7] * two))));
r.sort_12 = sort(c, 'ComparisonMethod', 'abs');  % Worked: [0; -1; 2.5; 4; 7]
r.sort_13 = sort(n, 'descend', 'MissingPlacement', 'last');  % Worked: [7 4 2 -1 NaN NaN NaN]
[r.sortrows, r.sortrows_b] = sortrows(R);
[r.sortrows_2, r.sortrows_2_b] = sortrows(R, [1 -3]);
r.sortrows_3 = sortrows(R, two);
r.sortrows_4 = sortrows(R, 'descend');  % Octave: sortrows(R, -(1:3))
r.sortrows_5 = sortrows(R, [1 2], {'descend', 'ascend'});  % Octave: sortrows(R, [-1 2])
r.sortrows_6 = sortrows(N);
r.issorted = [issorted(v), issorted(sort(n)), issorted(sort(v, 'descend'), 'descend')];
r.issorted_2 = [issorted(sort(v), 'strictascend'), issorted(-sort(v), 'monotonic')];  % Worked: [false true]
r.issortedrows = [issortedrows(R), issortedrows(sortrows(R))];  % Worked: [false true]
[r.topkrows, r.topkrows_b] = topkrows(R, two);  % Worked: deal([2 1 5; 2 1 4], [1; 3])
[r.sort_14, r.sort_14_b] = gpucoder.sort(A, 2, 'descend');  % Octave: sort(A, 2, 'descend')
end
