function y = diag(x, k)
% A diagonal of a matrix, or a matrix with a vector on a diagonal.
if nargin < 2
    k = 0;
end
above = m2c.max(k, 0);
below = m2c.max(-k, 0);
if isvector(x)
    n = numel(x) + abs(k);
    y = zeros(n, n, 'like', x);
    y(below + above * n + 1 + (0:numel(x) - 1) * (n + 1)) = x;
elseif m2c.isnull(x)
    y = x;
else
    [rows, cols] = size(x);
    y = m2c.gather(x, below + above * rows + 1 + (0:m2c.min(rows - below, cols - above) - 1)' * (rows + 1));
end
end
