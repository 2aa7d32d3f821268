function y = scaled(weight, x)
% WEIGHT .* X, where a weight of zero also cancels Inf and NaN.
y = m2c.select(weight == 0, 0, weight .* x);
end
