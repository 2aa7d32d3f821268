function r = rcond(A)
% The reciprocal of the condition number in the 1-norm.
A = m2c.square('rcond', A);
[LU, ~] = m2c.lu(A);
% Leaving the rows permuted moves whole columns of the inverse, which keeps its norm.
X = m2c.trisolve(LU, m2c.trisolve(LU, eye(size(A), class(A)), false, true), true, false);
r = m2c.select(any(m2c.diagonal(LU) == 0), 0, 1 / (norm(A, 1) * norm(X, 1)));
end
