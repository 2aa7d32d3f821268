function b = bitget(x, position, assumed)
% The bit at a position, counted from 1.
if nargin > 2
    word = cast(x, assumed);
else
    word = x;
end
b = m2c.like(bitand(bitshift(word, 1 - m2c.checked(position, m2c.bitwidth(word))), 1), x);
end
