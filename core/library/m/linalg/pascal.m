function P = pascal(n)
% The symmetric matrix made of Pascal's triangle.
P = ones(n);
coder.unroll(false);
for k = 2:n
    P(:, k) = cumsum(P(:, k - 1), 1);
end
end
