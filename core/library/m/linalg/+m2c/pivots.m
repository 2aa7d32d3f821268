function [p, A, B] = pivots(A, B)
% The column order P of a rank-revealing QR of A, the triangular factor, and Q' * B.
[m, n] = size(A);
p = 1:n;
% This is a fallback, mostly for small factors: on the GPU each step would be a dozen launches.
coder.gpu.nokernel();
coder.unroll(false);
for k = 1:m2c.min(m, n)
    rest = m2c.select((1:m)' >= k, A, 0);
    [~, best] = m2c.extreme('max', m2c.select((1:n) >= k, m2c.rootsumsq(rest / m2c.magnitude(rest), 1), -1), 2);
    A(:, [k, best]) = A(:, [best, k]);
    p([k, best]) = p([best, k]);
    v = m2c.reflector(A(:, k), k);
    A = A - v .* along(v, A);
    B = B - v .* along(v, B);
end
end

function row = along(v, A)
row = m2c.reduce('sum', conj(v) .* A, 1);
end
