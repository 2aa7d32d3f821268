function [value, next] = besselclimb(value, next, nu, x, parity)
% Raise a pair of neighbouring orders from the fraction of NU to NU. PARITY is -1 for J and Y, 1 for K.
mu = nu - floor(nu);
for k = 1:max([0; m2c.select(isfinite(nu(:)), floor(nu(:)), 0)])
    rising = k <= nu;
    after = 2 * (mu + k) ./ x .* next + parity * value;
    value = m2c.select(rising, next, value);
    next = m2c.select(rising, after, next);
end
end
