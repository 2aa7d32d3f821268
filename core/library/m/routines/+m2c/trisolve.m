function X = trisolve(T, B, upper, unit)
% T \ B by substitution, reading one triangle of T. With UNIT its diagonal counts as ones.
n = size(T, 1);
X = m2c.fill(m2c.zero(B, T), size(B));
coder.unroll(n <= 4);
for c = 1:size(B, 2)
    for step = 1:n
        if upper
            k = n + 1 - step;
            first = k + 1;
            last = n;
        else
            k = step;
            first = 1;
            last = k - 1;
        end
        rest = B(k, c);
        for j = first:last
            rest = rest - T(k, j) * X(j, c);
        end
        if ~unit
            rest = rest / T(k, k);
        end
        X(k, c) = rest;
    end
end
end
