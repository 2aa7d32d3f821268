function [mu, variance, weight] = mixture(x, mu, steps)
%MIXTURE Expectation-maximisation for Gaussians on a line. x is a column, mu a row.
variance = ones(size(mu));
weight = ones(size(mu)) / numel(mu);
for t = 1:steps
    R = weight ./ sqrt(2 * pi * variance) .* exp(-(x - mu).^2 ./ (2 * variance));
    R = R ./ sum(R, 2);
    mass = sum(R, 1);
    mu = sum(R .* x, 1) ./ mass;
    variance = sum(R .* (x - mu).^2, 1) ./ mass;
    weight = mass / numel(x);
end
end
