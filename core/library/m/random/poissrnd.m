function x = poissrnd(lambda, varargin)
% Random numbers from a Poisson distribution.
x = m2c.pointwise(@quantile_of, rand(m2c.drawsize(lambda, varargin{:})), lambda);
end

function k = quantile_of(u, lambda)
% Ten standard deviations below the mean, no probability is left.
k = max(floor(lambda - 10 * sqrt(max(lambda, 0))), 0);
p = exp(k * log(max(lambda, realmin)) - lambda - gammaln(k + 1));
while u > p && p > 0
    u = u - p;
    k = k + 1;
    p = p * lambda / k;
end
k = m2c.select(lambda >= 0, k, NaN);
end
