function C = conv2(A, K, firstRow, firstCol, rows, cols)
% The window of the full convolution of A and K that starts at FIRSTROW, FIRSTCOL.
[height, width] = size(A);
C = m2c.fill(m2c.zero(A, K), [rows, cols]);
coder.unroll(rows * cols <= 16);
for c = 1:cols
    coder.unroll(rows * cols <= 16);
    for r = 1:rows
        total = m2c.zero(A, K);
        % Whole-kernel loops with a guard, so that a constant kernel unrolls.
        for j = 1:size(K, 2)
            for i = 1:size(K, 1)
                row = firstRow + r - i;
                col = firstCol + c - j;
                if row >= 1 && row <= height && col >= 1 && col <= width
                    total = total + A(row, col) * K(i, j);
                end
            end
        end
        C(r, c) = total;
    end
end
end
