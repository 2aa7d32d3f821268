function y = bessely(nu, x, ~)
% The Bessel function of the second kind, for real arguments that are not negative.
[~, y] = m2c.ordinarybessel(nu, x);
end
