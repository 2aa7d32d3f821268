function now = wave(now, speed, steps)
%WAVE Leapfrog steps of the wave equation in a medium of varying speed.
before = now;
[m, n] = size(now);
for t = 1:steps
    next = now;
    for j = 2:n-1
        for i = 2:m-1
            curvature = now(i-1, j) + now(i+1, j) + now(i, j-1) + now(i, j+1) - 4 * now(i, j);
            next(i, j) = 2 * now(i, j) - before(i, j) + speed(i, j)^2 * curvature;
        end
    end
    before = now;
    now = next;
end
end
