function y = morph(x, mask, f, worst, reflected)
% Fold the values under MASK with F. The centre of an even mask moves when it has been REFLECTED.
if islogical(x)
    worst = worst > 0;
end
if m2c.known(min(size(mask)) > 3) && m2c.isconstant(mask) && all(mask(:))
    % A rectangle is a column, then a row.
    y = m2c.morph(m2c.morph(x, mask(:, 1), f, worst, reflected), mask(1, :), f, worst, reflected);
    return
end
padded = x;
for dim = coder.unroll(1:2)
    before = floor((size(mask, dim) - 1 + reflected) / 2);
    padded = m2c.window(padded, dim, (1:size(x, dim) + size(mask, dim) - 1) - before, worst);
end
y = m2c.fill(m2c.like(worst, x), size(x));
if coder.target('MATLAB')
    [down, across] = find(mask);
    for k = 1:numel(down)
        y = f(y, m2c.take(m2c.take(padded, 1, down(k) - 1 + (1:size(x, 1))), 2, across(k) - 1 + (1:size(x, 2))));
    end
    return
end
% Compiled, a loop over each window keeps the fold in a register.
coder.unroll(false);
for plane = 1:size(y(:, :, :), 3)
    coder.unroll(false);
    for c = 1:size(x, 2)
        coder.unroll(false);
        for r = 1:size(x, 1)
            best = m2c.like(worst, x);
            for col = 1:size(mask, 2)
                for row = 1:size(mask, 1)
                    best = m2c.select(mask(row, col), f(best, padded(r + row - 1, c + col - 1, plane)), best);
                end
            end
            y(r, c, plane) = best;
        end
    end
end
end
