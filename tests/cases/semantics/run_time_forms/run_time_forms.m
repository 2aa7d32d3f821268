function [B, C] = run_time_forms(A, dim, k)
% Forms whose meaning is settled at run time.
if nargout > 0
    B = A;
    B(1:end, k) = [];
    C = A;
    C([1 k], 1:size(C, 2)) = [];
    return
end
fprintf('%d ', size(cat(dim, A, A), 1), size(cat(dim, A, A), 2), size(cat(dim, A, A), 3));
sum(A(:));
if k > 2
    ans / 2;
end
fprintf('%g ', ans);
x = 1:5;
big = (1:k) + 1e17 - 1e17;
fprintf('%g ', big, x((1:k) + 1e17 - 1e17 + 1));
columns = A(:, 1);
for j = 2:k
    columns(:, j) = A(:, j) * 2;
end
fprintf('%g ', columns(end), 12 / find(x > k, 1));
kept = x(x > 4);
fprintf('%d ', size(k(k > 5)), size(kept(kept > 9)));
fprintf('\n');
end
