function level = otsuthresh(counts)
% The threshold from 0 to 1 that best separates a histogram, by Otsu's method.
n = numel(counts);
share = cumsum(double(counts(:)));
moment = cumsum(double(counts(:)) .* (1:n)');
separation = (moment(end) * share - moment * share(end)) .^ 2 ./ (share .* (share(end) - share));
best = separation == max(separation);
level = m2c.select(any(best), sum(best .* (0:n - 1)') / sum(best) / (n - 1), 0);
end
