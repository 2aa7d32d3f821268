function d = det(A)
% The determinant of a square matrix.
A = m2c.square('det', A);
n = size(A, 1);
if m2c.known(n == 2)
    d = A(1, 1) * A(2, 2) - A(1, 2) * A(2, 1);
elseif m2c.known(n == 3)
    d = A(1, 1) * (A(2, 2) * A(3, 3) - A(2, 3) * A(3, 2)) - A(1, 2) * (A(2, 1) * A(3, 3) - A(2, 3) * A(3, 1)) ...
        + A(1, 3) * (A(2, 1) * A(3, 2) - A(2, 2) * A(3, 1));
else
    [LU, p] = m2c.lu(A);
    inverted = p' > p & (1:n)' < (1:n);
    swaps = m2c.reduce('sum', double(inverted(:)), 1);
    d = m2c.reduce('prod', m2c.diagonal(LU), 1) * (1 - 2 * mod(swaps, 2)) + 0;
end
end
