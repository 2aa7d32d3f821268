function u = noise(rows, cols)
% Irregular numbers in (0, 1), the same in every interpreter.
p = 67108859;
h = mod((1:rows * cols)' * 40503, p);
u = reshape((mod(h .* h + 12345, p) + 0.5) / p, rows, cols);
end
