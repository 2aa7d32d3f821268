function f = density(samples, grid, h)
%DENSITY A Gaussian kernel density estimate.
f = sum(exp(-0.5 * ((grid(:)' - samples(:)) / h).^2), 1) / (numel(samples) * h * sqrt(2 * pi));
end
