function [A, columns] = rref(A, tolerance)
% The reduced row echelon form, and the columns of its pivots.
A = m2c.matrix('rref', A);
[m, n] = size(A);
if nargin < 2
    tolerance = m2c.max(m, n) * eps(class(A)) * norm(A, Inf);
end
rows = (1:m)';
isPivot = false(1, n);
k = 1;
coder.unroll(false);
for j = 1:n
    if k > m
        break
    end
    [largest, pivot] = max(m2c.select(rows >= k, abs(A(:, j)), -1));
    if largest <= tolerance
        A(k:m, j) = 0;
    else
        A([k, pivot], :) = A([pivot, k], :);
        A(k, :) = A(k, :) / A(k, j);
        A = A - (A(:, j) .* (rows ~= k)) * A(k, :) + 0;
        isPivot(j) = true;
        k = k + 1;
    end
end
columns = find(isPivot);
end
