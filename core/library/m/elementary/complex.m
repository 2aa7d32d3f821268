function z = complex(re, im)
% A complex array from its real and imaginary parts, or a real array stored as complex.
if nargin > 1
    z = m2c.complex(re, im);
elseif isreal(re)
    z = m2c.complex(re, 0);
else
    z = re;
end
end
