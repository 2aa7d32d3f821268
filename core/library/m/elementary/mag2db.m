function y = mag2db(x)
% Decibels from a magnitude.
y = 20 * log10(m2c.select(x < 0, NaN, x));
end
