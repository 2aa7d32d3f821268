function X = lusolve(A, B)
% A \ B for a square A, by LU factors.
[LU, p] = m2c.lu(A);
m2c.warnsingular(LU);
X = m2c.trisolve(LU, m2c.trisolve(LU, B(p, :), false, true), true, false);
end
