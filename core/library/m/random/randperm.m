function p = randperm(n, k)
% A random permutation of 1 to N, or its first K elements.
[~, p] = sort(m2c.rand([1, double(n)]), 2);
if nargin > 1
    p = p(1:k);
end
end
