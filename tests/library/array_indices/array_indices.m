function r = array_indices(A, B, v, c, n, T, e, o, b, two, three)
% Finding elements and converting subscripts.
r.find = find(A > 3);
r.find_2 = find(v > 3);
r.find_3 = find(v > 30);
r.find_4 = find(c);
r.find_5 = find(T == 4);
r.find_6 = find(o);
r.find_7 = find(e);
r.find_8 = find(two - 2);
r.find_9 = find(v > 3, 1);
r.find_10 = find(v > 3, 1, 'last');
r.find_11 = find(v > 30, 1);
r.find_12 = find(c > 0, two);
r.find_13 = find(v > 1, three, 'last');
r.find_14 = find(n);
[r.find_15, r.find_15_b] = find(b);
[r.find_16, r.find_16_b, r.find_16_c] = find(B < 0);
[r.find_17, r.find_17_b, r.find_17_c] = find(v .* (v > 4));
r.nonzeros = nonzeros(A);
r.nonzeros_2 = nonzeros(v - 1);
r.sub2ind = sub2ind(size(A), [1 2; 3 1], [4 4; 1 two]);
r.sub2ind_2 = sub2ind(size(T), two, three, 4);
r.sub2ind_3 = sub2ind(size(T), two, 7);
[r.ind2sub, r.ind2sub_b] = ind2sub(size(A), v);
[r.ind2sub_2, r.ind2sub_2_b, r.ind2sub_2_c] = ind2sub(size(T), [1; 12; 8 * three]);
[r.ind2sub_3, r.ind2sub_3_b] = ind2sub(size(T), 7 * three);
r.accumarray = accumarray(v', 1);
r.accumarray_2 = accumarray(v', (1:8)', [10, 1]);
r.accumarray_3 = accumarray([v', 1 + mod(1:8, 2)'], single(1:8));
r.accumarray_4 = accumarray(v', -(1:8)', [], @max);  % Worked: -[2; 7; 1; 3; 5; 8; 0; 0; 6]
r.accumarray_5 = accumarray(v', (1:8)', [], @min, NaN);
r.accumarray_6 = accumarray(v', (1:8)', [], @mean);
r.accumarray_7 = accumarray(v', (1:8)', [], @numel);
r.accumarray_8 = accumarray(v', (1:8)', [], @(x) x(end) - 2 * x(1), -1);
r.accumarray_9 = accumarray(e(:, 1), 1, [three, 1]);
r.accumarray_10 = accumarray({v, v}, 2, [9, 9]) * (1:9)';
end
