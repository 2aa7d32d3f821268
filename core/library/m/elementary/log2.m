function [f, e] = log2(x)
% The base-2 logarithm, or with two outputs the fraction and exponent of a number.
if nargout < 2
    f = m2c.log2(x);
else
    e = m2c.like(m2c.exponent(x), x);
    f = m2c.ldexp(x, -e);
end
end
