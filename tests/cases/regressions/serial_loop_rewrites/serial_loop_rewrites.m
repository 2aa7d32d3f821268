function [wave, before, wide, skewed, sums, sizes, value, cut] = serial_loop_rewrites(u, source, steps, keys) %#codegen
% Loops that are blocked in time, skewed, grouped or tabulated. All values are exact in double.
wave = u;
before = u / 2;
for t = 1:steps
    next = wave;
    next(2:end-1, 2:end-1) = (wave(1:end-2, 1:end-2) + wave(1:end-2, 3:end) + wave(3:end, 2:end-1)) / 2 ...
        - before(2:end-1, 2:end-1) + t * source(2:end-1, 2:end-1);
    before = wave;
    wave = next;
end
wide = u;
for t = 1:steps
    wide(3:end-2, 2:end-1) = (wide(1:end-4, 2:end-1) - wide(5:end, 3:end)) / 2 + wide(3:end-2, 1:end-2) / 4;
end
skewed = u;
for i = 2:size(u, 1)
    for j = 2:size(u, 2) - 2
        skewed(i, j) = mod(skewed(i, j-1) + 3 * skewed(i-1, j+2), 101);
    end
end
sums = zeros(6, size(u, 2));
sizes = zeros(6, 1);
for g = 2:7
    sums(g - 1, :) = sum(u(keys == g, :), 1);
    sizes(g - 1) = nnz(keys == g);
end
x = u(:, 1);
value = zeros(size(x));
for t = 1:steps
    new = zeros(size(x));
    for i = 1:numel(x)
        best = -Inf;
        for j = 1:numel(x)
            if x(i) >= x(j)
                best = max(best, round(8 * log(1 + x(i) - x(j))) + value(j) / 2);
            end
        end
        new(i) = best;
    end
    value = new;
end
% The array is longer before the first trip than after it.
cut = u(:);
for t = 1:steps
    cut = mod(cut(end:-1:end-99) + t, 17);
end
end
