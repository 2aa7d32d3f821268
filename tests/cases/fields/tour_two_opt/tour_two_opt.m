function [tour, len, history] = tour_two_opt(xy) %#codegen
% Nearest-neighbour tour improved by best-improvement 2-opt moves.
n = size(xy, 1);
D = sqrt((xy(:, 1) - xy(:, 1)').^2 + (xy(:, 2) - xy(:, 2)').^2);
tour = 1;
left = 2:n;
while ~isempty(left)
    [~, k] = min(D(tour(end), left));
    tour(end+1) = left(k);
    left(k) = [];
end
tourLength = @(t) sum(D(sub2ind([n n], t, t([2:n 1]))));
history = tourLength(tour);
while true
    gain = zeros(n);
    for i = 1:n-2
        for j = i+2:n
            a = tour(i); b = tour(i+1); c = tour(j); d = tour(mod(j, n) + 1);
            gain(i, j) = D(a, b) + D(c, d) - D(a, c) - D(b, d);
        end
    end
    [best, at] = max(gain(:));
    if best < 1e-9, break; end
    [i, j] = ind2sub(size(gain), at);
    tour(i+1:j) = fliplr(tour(i+1:j));
    history = [history, tourLength(tour)];
end
len = history(end);
end
