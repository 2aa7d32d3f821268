function y = sampled(x, row, col, linear, fill)
% Each plane of X at fractional positions, taken to be FILL beyond its edges.
[rows, cols] = deal(size(x, 1), size(x, 2));
planes = reshape(0:size(x, 3) - 1, 1, 1, size(x, 3)) * rows * cols;
at = @(r, c) m2c.select(r >= 1 & r <= rows & c >= 1 & c <= cols, ...
    m2c.tofloat(m2c.gather(x, clip(r, 1, rows) + (clip(c, 1, cols) - 1) * rows + planes)), m2c.lay(double(fill), x, 3));
if linear
    [r, c] = deal(floor(row), floor(col));
    [u, v] = deal(row - r, col - c);
    y = (1 - v) .* ((1 - u) .* at(r, c) + u .* at(r + 1, c)) + v .* ((1 - u) .* at(r, c + 1) + u .* at(r + 1, c + 1));
else
    y = at(round(row), round(col));
end
if islogical(x)
    y = y > 0.5;
end
y = m2c.like(y, x);
end
