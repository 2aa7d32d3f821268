function y = bitset(x, position, value)
% Set the bit at a position, counted from 1, or give it a value.
if nargin < 3
    value = 1;
end
bit = bitshift(m2c.like(1, x), m2c.checked(position, m2c.bitwidth(x)) - 1);
y = m2c.select(value ~= 0, bitor(x, bit), bitxor(bitor(x, bit), bit));
end
