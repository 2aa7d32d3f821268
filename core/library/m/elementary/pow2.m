function y = pow2(x, e)
% Two to a power, or a number scaled by a power of two.
if nargin == 1
    y = 2 .^ x;
else
    y = m2c.ldexp(x, fix(e));
end
end
