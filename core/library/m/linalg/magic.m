function M = magic(n)
% A square of the numbers 1 to N^2 whose rows, columns and diagonals have equal sums.
n = floor(double(n));
row = (1:n)';
col = 1:n;
if n == 2
    M = m2c.gather([4, 1, 3, 2], row + n * (col - 1));
elseif mod(n, 2) == 1
    M = siamese(n, row, col);
elseif mod(n, 4) == 0
    M = n * (row - 1) + col;
    M = m2c.select((mod(row, 4) > 1) == (mod(col, 4) > 1), n * n + 1 - M, M);
else
    % Four odd squares, with some columns exchanged between the upper and the lower half.
    half = n / 2;
    k = (n - 2) / 4;
    inner = mod(row - 1, half) + 1;
    shifted = col - (inner == k + 1);
    inLower = xor(row > half, (shifted >= 1 & shifted <= k) | col > n - k + 1);
    M = siamese(half, inner, mod(col - 1, half) + 1) + half ^ 2 * m2c.select(col > half, 2 - inLower, 3 * inLower);
end
end

function M = siamese(n, row, col)
M = n * mod(row + col + (n - 3) / 2, n) + mod(row + 2 * col - 2, n) + 1;
end
