function y = morph(x, mask, f, worst, reflected)
% Fold the values under MASK with F. The centre of an even mask moves when it has been REFLECTED.
if islogical(x)
    worst = worst > 0;
end
padded = x;
for dim = coder.unroll(1:2)
    before = floor((size(mask, dim) - 1 + reflected) / 2);
    padded = m2c.window(padded, dim, (1:size(x, dim) + size(mask, dim) - 1) - before, worst);
end
y = m2c.fill(m2c.like(worst, x), size(x));
for col = 1:size(mask, 2)
    for row = 1:size(mask, 1)
        shifted = m2c.take(m2c.take(padded, 1, row - 1 + (1:size(x, 1))), 2, col - 1 + (1:size(x, 2)));
        y = m2c.select(mask(row, col), f(y, shifted), y);
    end
end
end
