function [X, deviation, mse] = lscov(A, B, weights)
% Least squares with a vector of weights or a covariance matrix, with standard errors and mean squared error.
if nargin > 2 && isvector(weights)
    A = sqrt(weights(:)) .* A;
    B = sqrt(weights(:)) .* B;
elseif nargin > 2
    L = chol(weights, 'lower');
    A = L \ A;
    B = L \ B;
end
X = A \ B;
if nargout > 1
    mse = m2c.euclidean(B - A * X, 1) .^ 2 / (size(A, 1) - size(A, 2));
    deviation = m2c.euclidean(inv(qr(A, 'econ')), 2) * sqrt(mse);
end
end
