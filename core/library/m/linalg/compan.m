function A = compan(p)
% The companion matrix of a polynomial.
n = numel(p) - 1;
A = m2c.select((1:n)' == 1, -m2c.gather(p, 2:n + 1) / p(1), (1:n)' == (2:n + 1));
end
