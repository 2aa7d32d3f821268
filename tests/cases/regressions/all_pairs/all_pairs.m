function [pull, density, nearest, energy] = all_pairs(p, mass)
% Sums over all pairs, whose number of members is no multiple of a tile.
n = size(p, 1);
[pull, density, nearest, energy] = deal(zeros(n, 2), zeros(n, 1), zeros(n, 1), zeros(n, 1));
for i = 1:n
    d = p - p(i, :);
    r2 = sum(d .^ 2, 2) + 0.01;
    pull(i, :) = sum(mass .* d ./ (r2 .* sqrt(r2)), 1);
end
for i = 1:n
    for j = 1:n
        density(i) = density(i) + mass(j) * exp(-(p(i, 1) - p(j, 1))^2);
    end
end
for i = 1:n
    [least, sum_near] = deal(Inf, 0);
    for j = 1:n
        if j ~= i
            r = sqrt((p(i, 1) - p(j, 1))^2 + (p(i, 2) - p(j, 2))^2);
            least = min(least, r);
            if r < 0.7
                sum_near = sum_near + mass(i) * mass(j) / r;
            end
        end
    end
    nearest(i) = least;
    energy(i) = sum_near;
end
end
