function X = pagemldivide(A, B)
% A \ B for each pair of pages.
if size(A, 1) * size(A, 2) == 1
    X = B ./ A;
else
    X = m2c.pagewise(@(a, b) a \ b, size(A, 2), size(B, 2), A, B);
end
end
