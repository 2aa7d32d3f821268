function X = logm(A)
% The principal logarithm of a matrix, by square roots until a series converges quickly.
A = m2c.square('logm', A);
[Q, T] = m2c.schur(A);
if any(m2c.diagonal(T) == 0)
    error('A singular matrix has no logarithm.');
end
I = eye(size(A), class(A));
halvings = 0;
while norm(T - I, 1) > 0.25 && halvings < 100
    T = m2c.triroot(T);
    halvings = halvings + 1;
end
% log(T) is 2 * atanh(Z).
Z = m2c.trisolve(T + I, T - I, true, false);
square = Z * Z;
series = I / 21;
for k = 19:-2:1
    series = square * series + I / k;
end
X = m2c.asreal('logm', Q * (Z * series) * Q' * 2 ^ (halvings + 1), A);
end
