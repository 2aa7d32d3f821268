function [rank, sweeps] = pagerank(starts, sources, degree, tolerance)
%PAGERANK Power iteration on a graph in compressed rows.
n = numel(degree);
rank = ones(n, 1) / n;
for sweeps = 1:100
    share = rank ./ degree;
    next = zeros(n, 1);
    for i = 1:n
        total = 0;
        for e = starts(i):starts(i + 1) - 1
            total = total + share(sources(e));
        end
        next(i) = 0.15 / n + 0.85 * total;
    end
    change = norm(next - rank, 1);
    rank = next;
    if change < tolerance
        break
    end
end
end
