function x = hex2num(text)
% The doubles whose bits are given in hexadecimal, one row each.
if ~ischar(text)
    text = char(text);
end
text = m2c.window(text, 2, 1:16, double('0'));
x = typecast(bitor(bitshift(uint64(hex2dec(text(:, 1:8))), 32), uint64(hex2dec(text(:, 9:16)))), 'double');
end
