function s = pagesvd(A)
% The singular values of each page.
s = real(m2c.pagewise(@(a, ~) svd(a), m2c.min(size(A, 1), size(A, 2)), 1, A, 0));
end
