function [R, info] = chol(A)
% The upper Cholesky factor. INFO is 0, or the order of the first minor that is not positive definite.
n = size(A, 1);
R = m2c.fill(m2c.zero(A), [n, n]);
info = 0;
for j = 1:n
    square = real(A(j, j));
    for i = 1:j - 1
        rest = A(i, j);
        for k = 1:i - 1
            rest = rest - conj(R(k, i)) * R(k, j);
        end
        R(i, j) = rest / real(R(i, i));
        square = square - real(conj(R(i, j)) * R(i, j));
    end
    if info == 0 && ~(square > 0 && square < Inf)
        info = j;
    end
    R(j, j) = sqrt(abs(square));
end
end
