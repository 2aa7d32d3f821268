function y = besselk(nu, x, scaled)
% The modified Bessel function of the second kind, for real arguments from 0 up; scaled by exp(x) on request.
if nargin < 3
    scaled = false;
end
[~, y] = m2c.modifiedbessel(nu, x);
if ~scaled
    y = y .* exp(-x);
end
end
