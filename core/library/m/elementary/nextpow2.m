function p = nextpow2(x)
% The exponent of the first power of two that is at least the magnitude.
magnitude = m2c.tofloat(abs(x));
[f, e] = log2(magnitude);
p = m2c.like(m2c.select(isfinite(magnitude), e - (f == 0.5), magnitude), x);
end
