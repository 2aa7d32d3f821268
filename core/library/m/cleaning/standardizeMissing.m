function x = standardizeMissing(x, indicators)
% Replace the given values by NaN.
x = m2c.select(ismember(x, indicators), NaN, x);
end
