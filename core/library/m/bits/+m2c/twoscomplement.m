function y = twoscomplement(x)
% X as uint64, with negative values wrapped in the fewest of 8, 16, 32 or 64 bits that hold them all.
x = floor(m2c.summable(x(:)));
lowest = min([0; double(x)]);
bits = 8 * 2 ^ sum(lowest < -2 .^ [7, 15, 31]);
y = m2c.select(x < 0, bitshift(intmax('uint64'), bits - 64) - uint64(-1 - int64(x)), uint64(x));
end
