function y = squareform(x, direction)
% Turn a row of pairwise distances into a symmetric matrix, or back.
if nargin < 2
    direction = 'either';
end
given = m2c.flags('squareform', {'either', 'tovector', 'tomatrix'}, direction);
if given.tomatrix || (given.either && isvector(x))
    n = ceil(sqrt(2 * numel(x) + 0.25));
    [row, col] = deal(max((1:n)', 1:n), min((1:n)', 1:n));
    y = m2c.gather([m2c.like(0, x); x(:)], 1 + (row > col) .* ((col - 1) .* (n - col / 2) + row - col));
else
    y = m2c.row(x(tril(true(size(x)), -1)));
end
end
