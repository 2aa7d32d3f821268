function y = tril(x, k)
% The part of a matrix on and below a diagonal.
if nargin < 2
    k = 0;
end
y = m2c.select((1:size(x, 2)) - (1:size(x, 1))' <= k, x, m2c.like(0, x));
end
