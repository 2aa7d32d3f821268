function x = mvnrnd(mu, covariance, n)
% Rows of random numbers from a multivariate normal distribution with a positive definite covariance.
if iscolumn(mu) && numel(mu) == size(covariance, 1)
    mu = mu.';
end
if nargin < 3
    n = size(mu, 1);
end
x = mu + randn(n, size(covariance, 1)) * chol(covariance);
end
