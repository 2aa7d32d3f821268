function y = normpdf(x, varargin)
% The normal probability density.
sigma = m2c.argument(varargin, 2, 1);
y = exp(-0.5 * ((x - m2c.argument(varargin, 1, 0)) ./ sigma) .^ 2) ./ (sqrt(2 * pi) * sigma);
end
