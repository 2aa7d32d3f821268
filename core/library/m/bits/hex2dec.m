function x = hex2dec(text)
% The numbers that rows of hexadecimal digits stand for.
x = base2dec(text, 16);
end
