function p = pivots(A)
% The column order of a rank-revealing QR: always the column that is longest once those before are projected out.
n = size(A, 2);
p = 1:n;
A = A / m2c.magnitude(A);
coder.unroll(false);
for k = 1:m2c.min(size(A, 1), n)
    [~, best] = m2c.extreme('max', m2c.select((1:n) >= k, m2c.rootsumsq(A, 1), -1), 2);
    A(:, [k, best]) = A(:, [best, k]);
    p([k, best]) = p([best, k]);
    v = m2c.reflector(A(:, k), k);
    A = A - v * (v' * A);
    A(k, :) = 0;
end
end
