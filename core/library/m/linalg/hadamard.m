function H = hadamard(n)
% The Hadamard matrix of an order that is a power of two.
if n < 1 || bitand(n, n - 1) ~= 0
    error('hadamard supports only orders that are powers of two, not %g.', n);
end
common = bitand((0:n - 1)', 0:n - 1);
for shift = [16, 8, 4, 2, 1]
    common = bitxor(common, floor(common / 2 ^ shift));
end
H = 1 - 2 * mod(common, 2);
end
