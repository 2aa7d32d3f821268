function ratio = besselratio(nu, x, parity)
% The ratio of order NU + 1 to order NU of J (PARITY -1, for X up to NU) or I (PARITY 1), by its continued fraction.
ratio = zeros(size(x));
for k = ceil(30 + 7 * sqrt(max([0; m2c.select(isfinite(x(:)), x(:), 0)]))):-1:1
    ratio = x ./ (2 * (nu + k) + parity * x .* ratio);
end
end
