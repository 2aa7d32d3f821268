function X = sylvester(A, B, C)
% Solve A * X + X * B = C.
[A, C] = m2c.system('sylvester', m2c.square('sylvester', A), C);
[U, S] = m2c.schur(A);
[V, T] = m2c.schur(m2c.like(m2c.square('sylvester', B), A));
F = U' * C * V;
Y = zeros(size(F), 'like', F);
coder.unroll(false);
for k = 1:size(T, 1)
    Y(:, k) = m2c.trisolve(S + T(k, k) * eye(size(S)), F(:, k) - Y * T(:, k), true, false);
end
X = U * Y * V';
if isreal(A) && isreal(B) && isreal(C)
    X = real(X);
end
end
