function x = tridiagonal(a, b, c, d)
%TRIDIAGONAL The Thomas algorithm, for a system in each column.
[n, systems] = size(d);
x = zeros(n, systems);
for s = 1:systems
    upper = zeros(n, 1);
    right = zeros(n, 1);
    upper(1) = c(1, s) / b(1, s);
    right(1) = d(1, s) / b(1, s);
    for i = 2:n
        pivot = b(i, s) - a(i, s) * upper(i - 1);
        upper(i) = c(i, s) / pivot;
        right(i) = (d(i, s) - a(i, s) * right(i - 1)) / pivot;
    end
    x(n, s) = right(n);
    for i = n-1:-1:1
        x(i, s) = right(i) - upper(i) * x(i + 1, s);
    end
end
end
