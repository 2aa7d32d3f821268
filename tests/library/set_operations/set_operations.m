function r = set_operations(A, v, c, n, u, z, e, o, two, three, R, w)
% Distinct elements, membership and set algebra.
r.unique = unique(v);
r.unique_2 = unique(A);
r.unique_3 = unique(n);
r.unique_4 = unique(u);
r.unique_5 = unique(e);  % Worked: zeros(0, 1)
[r.unique_6, r.unique_6_b, r.unique_6_c] = unique(v);
% Worked: deal([1 2 3 4 5 6 9], [2; 7; 1; 3; 5; 8; 6], [3; 1; 4; 1; 5; 7; 2; 6])
[r.unique_7, r.unique_7_b, r.unique_7_c] = unique(w, 'stable');
% Worked: deal([9 7 1 4], [1; 2; 3; 5], [1; 2; 3; 2; 4])
[r.unique_8, r.unique_8_b] = unique(w', 'last');
[r.unique_9, r.unique_9_b, r.unique_9_c] = unique(R, 'rows');
% Worked: deal([1 2; 1 9; 2 1], [4; 2; 1], [3; 2; 3; 1; 2])
r.uniquetol = uniquetol([v, v + 1e-14]);
r.uniquetol_2 = uniquetol(v, 0.15);  % Worked: [1 3 5 9]
[r.ismember, r.ismember_b] = ismember(v, w);  % Worked: deal(logical([0 1 1 1 0 1 0 0]), [0 3 5 3 0 1 0 0])
[r.ismember_2, r.ismember_2_b] = ismember(A, 2 * (-20:20) + two);
r.ismember_3 = ismember(n, n);
r.ismember_4 = ismember(v, o);
r.ismember_5 = ismember(three, v);
r.ismember_6 = ismember(z, conj(z));  % Worked: logical([0 0 0 1])
[r.ismember_7, r.ismember_7_b] = ismember([1 9; two 2], R, 'rows');  % Worked: deal([true; false], [2; 0])
r.ismembertol = ismembertol(v + 1e-14, w);  % Octave: ismember(v, w)
r.union = union(v, w);
r.union_2 = union(c, w);
[r.union_3, r.union_3_b, r.union_3_c] = union(w, v(1:3), 'stable');  % Worked: deal([9 7 1 4 3], [1; 2; 3; 5], 1)
[r.intersect, r.intersect_b, r.intersect_c] = intersect(v, w);  % Worked: deal([1 4 9], [2; 3; 6], [3; 5; 1])
r.intersect_2 = intersect(R, [1 9; 5 5], 'rows');
r.intersect_3 = intersect(v, -w);  % Worked: zeros(1, 0)
[r.setdiff, r.setdiff_b] = setdiff(v, w);
r.setdiff_2 = setdiff(v, w, 'stable');
r.setdiff_3 = setdiff(A, w);
r.setxor = setxor(v, w);
end
