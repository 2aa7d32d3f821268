function W = wilkinson(n)
% Wilkinson's tridiagonal matrix, whose eigenvalues come in close pairs.
distance = abs((1:n)' - (1:n));
W = (distance == 1) + (distance == 0) .* abs((1:n) - (n + 1) / 2);
end
