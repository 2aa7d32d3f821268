function c = cond(A, p)
% The condition number for inversion, in the 2-norm or another.
if nargin > 1 && ~isequal(p, 2)
    c = norm(A, p) * norm(inv(A), p);
else
    s = svd(A);
    c = m2c.largest(m2c.select(s == 0, Inf, m2c.largest(s, 1) ./ s), 1);
end
end
