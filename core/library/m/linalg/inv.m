function X = inv(A)
% The inverse of a square matrix; Inf everywhere when it is singular.
A = m2c.square('inv', A);
[LU, p] = m2c.lu(A);
m2c.warnsingular(LU);
X = m2c.trisolve(LU, m2c.trisolve(LU, m2c.like(p' == (1:size(A, 1)), A), false, true), true, false);
X = m2c.select(m2c.reduce('any', m2c.diagonal(LU) == 0, 1), Inf, X);
end
