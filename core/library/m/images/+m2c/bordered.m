function x = bordered(x, window, padding, whole)
% Pad rows and columns so that WINDOW fits around every pixel, or when WHOLE so that it fits wherever it overlaps one.
for dim = coder.unroll(1:2)
    extra = window(dim) - 1;
    before = m2c.select(whole, extra, floor(extra / 2));
    after = m2c.select(whole, extra, extra - before);
    x = m2c.window(x, dim, 1 - before:size(x, dim) + after, padding);
end
end
