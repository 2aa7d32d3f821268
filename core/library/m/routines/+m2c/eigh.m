function [V, d] = eigh(A)
% Eigenvectors and ascending eigenvalues of a Hermitian matrix, by Jacobi rotations.
n = size(A, 1);
V = eye(n, 'like', A);
negligible = eps(class(A)) * m2c.reduce('sum', abs(A(:)), 1) / (16 * n * n);
for sweep = 1:60
    rotated = false;
    coder.unroll(n <= 3);
    for q = 2:n
        for p = 1:q - 1
            if abs(A(p, q)) > negligible
                [c, s] = m2c.jacobi(real(A(p, p)), real(A(q, q)), A(p, q));
                A = m2c.rotateboth(A, p, q, c, s);
                A(p, q) = 0;
                A(q, p) = 0;
                V = m2c.rotate(V, p, q, c, s);
                rotated = true;
            end
        end
    end
    if ~rotated
        break
    end
end
% The product is 0, or NaN for a matrix that is not finite.
[d, order] = m2c.sort(real(m2c.diagonal(A)) + 0 * negligible, false);
V = V(:, order);
end
