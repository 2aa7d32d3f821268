function A = one_sided_stencil(A, B, steps)
% No row needs another, so nothing passes between threads; and the first columns in a thread's registers do not exist.
[m, n] = size(A);
for step = 1:steps
    next = A;
    for e = 1:m
        for f = 2:n - 1
            next(e, f) = min(max(max(1 + 2 * A(e, f) - 2 * A(e, f - 1) - A(e, f), B(e, f)), -9), 9);
        end
    end
    A = next;
end
end
