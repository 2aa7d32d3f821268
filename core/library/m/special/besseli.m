function y = besseli(nu, x, scaled)
% The modified Bessel function of the first kind, for real arguments; scaled by exp(-abs(x)) on request.
if nargin < 3
    scaled = false;
end
y = m2c.modifiedbessel(nu, abs(x)) .* m2c.besselparity('besseli', nu, x);
if ~scaled
    y = y .* exp(abs(x));
end
end
