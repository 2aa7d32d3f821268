function r = large_loops(A, P, w)
% Each result comes from a loop large enough to be rearranged, with sizes that leave a remainder.
[m, n] = size(A);
r.blur = conv2(A, [1 2 1; 2 4 2; 1 2 1], 'same');
r.window = conv2(single(A), ones(w, 'single'), 'same');
d = P - [3 5 7];
r.unit = d ./ sqrt(1 + sum(d .^ 2, 2));
r.sums = sum(P, 1);
[r.most, r.where] = max(P, [], 1);
r.shares = A / sum(A(:));
r.exact = nnz([A ./ (A + 3), (A + 1) ./ (A + 3)] .* [A + 3, A + 3] == [A, A + 1]);

inner = A;
for j = 2:n - 1
    for i = 2:m - 1
        inner(i, j) = A(i - 1, j) - 2 * A(i, j + 1);
    end
end
r.inner = inner;

counts = zeros(200, 100);
for k = 1:numel(counts)
    z = A(k);
    odd = 0;
    for step = 1:30
        z = mod(5 * z + 1, 17);
        odd = odd + (z > 8);
    end
    counts(k) = odd;
end
r.counts = counts;

u = A;
for t = 1:11
    u = 0.5 * u + 0.25 * (circshift(u, 1, 1) + circshift(u, -1, 2));
end
r.wrapped = u;
end
