function y = filtfilt(b, a, x)
% Filter forwards and backwards, which cancels the phase.
dim = m2c.firstdim(x);
[x, sz] = m2c.columns(x, dim);
n = max(numel(a), numel(b));
edge = max(3 * (n - 1), 1);
if size(x, 1) <= edge
    error('filtfilt needs more than %g samples for this filter.', edge);
end
b = resize(b(:), n, 'Dimension', 1) / a(1);
a = resize(a(:), n, 'Dimension', 1) / a(1);
% The state that a constant input of 1 settles in.
settled = cumsum(b(2:n, :) - sum(b) / sum(a) * a(2:n, :), 1, 'reverse');
y = [2 * x(1, :) - x(edge + 1:-1:2, :); x; 2 * x(end, :) - x(end - 1:-1:end - edge, :)];
for pass = coder.unroll(1:2)
    y = flipud(filter(b, a, y, settled .* y(1, :), 1));
end
y = m2c.uncolumns(y(edge + 1:end - edge, :), sz, dim);
end
