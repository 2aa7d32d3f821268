function D = shortest_paths(D)
%SHORTEST_PATHS Floyd and Warshall's algorithm.
for k = 1:size(D, 1)
    D = min(D, D(:, k) + D(k, :));
end
end
