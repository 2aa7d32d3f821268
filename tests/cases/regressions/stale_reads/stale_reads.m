function [h, best, at, g] = stale_reads(x, w, bins) %#codegen
% Each looks like a histogram or a search for an extreme, but its inner loop starts from the same old value every time.
h = zeros(1, 4);
for i = 1:numel(bins)
    old = h(bins(i));
    for k = 1:numel(w)
        h(bins(i)) = old + w(k);
    end
end

best = 0;
at = 0;
for j = 1:size(x, 2)
    bar = best;
    for i = 1:size(x, 1)
        if x(i, j) > bar
            best = x(i, j);
            at = j;
        end
    end
end

g = zeros(1, 4);
for i = 1:numel(bins)
    old = g(bins(i));
    k = 0;
    while k < bins(i)
        k = k + 1;
        g(bins(i)) = old + k;
    end
end
end
