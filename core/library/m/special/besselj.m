function y = besselj(nu, x, ~)
% The Bessel function of the first kind, for real arguments.
y = m2c.ordinarybessel(nu, abs(x)) .* m2c.besselparity('besselj', nu, x);
end
