function w = gausswin(n, alpha)
% The Gaussian window.
if nargin < 2
    alpha = 2.5;
end
w = exp(-0.5 * (alpha * m2c.windowaxis(n)) .^ 2);
end
