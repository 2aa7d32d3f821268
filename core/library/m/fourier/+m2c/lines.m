function [x, sz] = lines(x, dim, n, ~)
% As m2c.along, with the lines cut or padded with zeros to length N, if that is given.
[x, sz] = m2c.along(x, dim);
if nargin < 3 || m2c.omitted(n)
    return
end
n = double(n);
if n < 0 || n ~= floor(n)
    error('The length of a transform must be an integer that is not negative, not %g.', n);
end
[before, present, after] = size(x);
if m2c.known(n < present)
    x = x(:, 1:n, :);
elseif ~m2c.known(n == present)
    x = cat(2, x(:, 1:m2c.min(n, present), :), m2c.fill(m2c.zero(x), [before, n - present, after]));
end
end
