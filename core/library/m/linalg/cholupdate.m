function R = cholupdate(R, x, direction)
% The Cholesky factor of R' * R + X * X', or with '-' of R' * R - X * X'.
R = triu(R);
if nargin > 2 && strcmp(direction, '-')
    R = chol(R' * R - x * x');
else
    R = qr([R; x'], 'econ');
end
end
