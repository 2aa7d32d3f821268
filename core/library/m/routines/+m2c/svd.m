function [U, s, V] = svd(A, economy)
% Singular vectors and descending singular values, by one-sided Jacobi rotations.
scale = m2c.magnitude(A);
if size(A, 1) >= size(A, 2)
    [U, s, V] = of_tall(A / scale, economy);
else
    [V, s, U] = of_tall(A' / scale, economy);
end
s = s * scale;
end

function [U, s, V] = of_tall(A, economy)
n = size(A, 2);
V = eye(n, 'like', A);
for sweep = 1:60
    rotated = false;
    coder.unroll(n <= 3);
    for q = 2:n
        for p = 1:q - 1
            app = real(A(:, p)' * A(:, p));
            aqq = real(A(:, q)' * A(:, q));
            apq = A(:, p)' * A(:, q);
            if abs(apq) > 2 * eps(class(A)) * sqrt(app * aqq) && m2c.min(app, aqq) > eps(class(A)) ^ 4
                [c, s] = m2c.jacobi(app, aqq, apq);
                A = m2c.rotate(A, p, q, c, s);
                V = m2c.rotate(V, p, q, c, s);
                rotated = true;
            end
        end
    end
    if ~rotated
        break
    end
end
[s, order] = m2c.sort(m2c.rootsumsq(A, 1)', true);
V = V(:, order);
% The columns are orthogonal already. QR scales them, and completes the basis where some are zero.
[U, R] = m2c.qr(A(:, order), economy);
U(:, 1:n) = U(:, 1:n) .* m2c.phase(m2c.diagonal(R)).';
end
