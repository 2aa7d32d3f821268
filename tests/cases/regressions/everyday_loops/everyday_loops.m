function r = everyday_loops(x, A, links)
% Loops as people write them, whose trips seem to depend on each other.
n = numel(x);
[rows, cols] = size(A);

r.product = zeros(rows, 1);
for i = 1:rows
    for j = 1:cols
        r.product(i) = r.product(i) + A(i, j) * x(j);
    end
end

r.flat = zeros(1, 2 * rows * cols);
k = 0;
for j = 1:cols
    for i = 1:rows
        k = k + 2;
        r.flat(k) = A(i, j) + k;
    end
end
r.after = k;

r.thirds = zeros(1, n);
i = n;
while i >= 2
    r.thirds(i) = x(i) - x(i - 1);
    i = i - 3;
end
r.stop = i;

for i = 1:rows
    for j = 1:cols
        if A(i, j) > 0
            filled(i, j + 1) = i;
        else
            filled(i, j + 1) = -j;
        end
    end
end
r.filled = filled;

[total, peak, running, record] = deal(3, -Inf, zeros(1, n), zeros(1, n));
for i = 1:n
    total = total + x(i);
    running(i) = total;
end
for i = 1:n
    record(i) = peak > x(i);
    peak = max(peak, x(i) + i / 8);
end
[r.running, r.record, r.total, r.peak] = deal(running, record, total, peak);

[kept, count] = deal(zeros(n, 2), 0);
for i = 1:n
    if x(i) > 1
        count = count + 1;
        kept(count, 1) = i;
        kept(count, 2) = x(i);
    end
end
r.kept = kept(1:count, :);

[last, seen, forces] = deal(zeros(1, cols), false(1, cols), zeros(cols, 1));
for e = 1:size(links, 1)
    last(links(e, 1)) = e;
    seen(links(e, 2)) = true;
end
for e = 1:size(links, 1)
    % Where both ends are the same, only the second term counts.
    ends = links(e, :);
    forces(ends) = forces(ends) + [e; 2 * e + 1];
end
[r.last, r.seen, r.forces] = deal(last, seen, forces);

flux = zeros(1, n);
for i = 1:n - 1
    flow = x(i) * x(i + 1);
    flux(i) = flux(i) - flow;
    flux(i + 1) = flux(i + 1) + flow;
end
r.flux = flux;

D = zeros(rows);
for i = 1:rows
    for j = i:rows
        D(i, j) = x(i) - 2 * x(j);
        D(j, i) = x(i) + j;
    end
end
r.mirrored = D;

[best, where] = deal(-Inf, [0 0]);
for i = 1:rows
    for j = 1:cols
        if A(i, j) > best
            best = A(i, j);
            where = [i j];
        end
    end
end
r.best = [best where];
end
