function X = lsqminnorm(A, B, varargin)
% The least-squares solution of A * X = B that has the smallest norm.
[A, B] = m2c.system('lsqminnorm', A, B);
X = pinv(A, varargin{:}) * B;
end
