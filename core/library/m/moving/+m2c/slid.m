function [values, counted] = slid(w, offsets)
% The values at OFFSETS from each centre, one page for each offset, and which of them count.
[n, lines] = size(w.lines);
index = w.centres + reshape(offsets, 1, 1, numel(offsets));
inside = index >= 1 & index <= n;
values = m2c.select(inside, m2c.gather(w.lines, clip(index, 1, n) + n * (0:lines - 1)), m2c.like(w.padding, w.lines));
counted = (inside | ~w.shrink) & ~(m2c.omitsnan(w.given) & isnan(values));
end
