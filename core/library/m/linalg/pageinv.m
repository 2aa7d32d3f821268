function X = pageinv(A)
% The inverse of each page.
X = m2c.pagewise(@(a, ~) inv(a), size(A, 1), size(A, 2), A, 0);
end
