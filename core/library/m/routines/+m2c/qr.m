function [Q, R] = qr(A, economy)
% Orthogonal-triangular factors, by Householder reflections.
[m, n] = size(A);
steps = m2c.min(m, n);
inner = m2c.select(economy, steps, m);
reflectors = m2c.fill(m2c.zero(A), [m, steps]);
coder.unroll(m <= 4);
for k = 1:steps
    v = m2c.reflector(A(:, k), k);
    A = A - v * (v' * A);
    reflectors(:, k) = v;
end
R = triu(A(1:inner, :));
Q = eye(m, inner, 'like', A);
coder.unroll(m <= 4);
for k = steps:-1:1
    v = reflectors(:, k);
    Q = Q - v * (v' * Q);
end
end
