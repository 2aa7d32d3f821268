function r = tiled_diagonals(A)
% Recurrences over several tiles, with neighbours that lie ahead by different amounts.
[m, n] = size(A);
[H, G, K] = deal(A);
for i = 2:m
    for j = 2:n
        H(i, j) = mod(H(i - 1, j - 1) + 2 * H(i - 1, j) + 3 * H(i, j - 1) + A(i, j), 101);
    end
end
for j = 2:n - 1
    for i = 3:m - 2
        G(i, j) = mod(G(i + 2, j - 1) + 2 * G(i - 1, j) + 3 * G(i - 2, j + 1) + 5 * G(i + 1, j), 101);
    end
end
for i = 3:m
    for j = 2:n - 1
        K(i, j) = mod(K(i - 2, j + 1) + 2 * K(i, j - 1), 101);
    end
end
[r.H, r.G, r.K] = deal(H, G, K);
end
