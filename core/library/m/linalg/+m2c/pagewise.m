function C = pagewise(f, rows, cols, A, B)
% F of each pair of pages of A and B, with expansion; F gives a ROWS-by-COLS matrix.
fromA = page_numbers(A);
fromB = page_numbers(B);
[fromA, fromB] = deal(fromA + 0 * fromB, fromB + 0 * fromA);
sz = size(fromA);
sz(1:2) = [rows, cols];
C = m2c.fill(m2c.cast(m2c.zero(A, B), m2c.floatclass(A, B)), [rows, cols, numel(fromA)]);
coder.unroll(false);
for k = 1:numel(fromA)
    C(:, :, k) = f(A(:, :, fromA(k)), B(:, :, fromB(k)));
end
C = reshape(C, sz);
end

function numbers = page_numbers(A)
sz = size(A);
sz(1:2) = 1;
numbers = reshape(1:prod(sz), sz);
end
