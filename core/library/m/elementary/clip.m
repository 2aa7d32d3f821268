function y = clip(x, low, high)
% Limit values to a range; NaN stays.
y = m2c.select(x < low, m2c.like(low, x), m2c.select(x > high, m2c.like(high, x), x));
end
