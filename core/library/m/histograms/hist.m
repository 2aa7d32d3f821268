function [counts, centres] = hist(x, bins)
% Count the values of a vector in bins given by their number, 10 by default, or by their centres.
if nargin < 2
    bins = 10;
end
if ~isvector(x)
    error('hist supports a vector of data: write hist(x(:)).');
end
x = m2c.tofloat(x(:));
if m2c.scalarform(bins, 'hist')
    [low, high] = bounds(m2c.select(isfinite(x), x, NaN));
    if low == high
        [low, high] = deal(low - floor(bins / 2) - 0.5, high + ceil(bins / 2) - 0.5);
    end
    centres = low + (high - low) / bins * (0.5:bins);
else
    centres = m2c.row(bins);
end
between = (centres(1:end - 1) + centres(2:end)) / 2;
counts = m2c.row(m2c.tally((m2c.lookup(between, x, true) + 1) .* ~isnan(x), numel(centres)));
end
