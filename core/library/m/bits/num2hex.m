function text = num2hex(x)
% The bits of floating-point numbers in hexadecimal, one row each.
bits = m2c.bitwidth(x);
text = lower(dec2base(typecast(x(:), sprintf('uint%d', bits)), 16, bits / 4));
end
