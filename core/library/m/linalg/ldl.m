function [L, D, P] = ldl(A, varargin)
% Factors P' * A * P = L * D * L' of a Hermitian matrix, where D has 1-by-1 and 2-by-2 blocks.
given = m2c.flags('ldl', {'lower', 'vector', 'matrix'}, varargin{:});
A = m2c.square('ldl', A);
A = tril(A) + tril(A, -1)';
n = size(A, 1);
rows = (1:n)';
L = zeros(n, 'like', A);
D = L;
p = 1:n;
k = 1;
while k <= n
    [width, pivot] = bunch_kaufman(A, k);
    last = k + width - 1;
    order = 1:n;
    order([last, pivot]) = [pivot, last];
    A = A(order, order);
    L = L(order, :);
    p = p(order);
    block = k:last;
    D(block, block) = A(block, block);
    below = A(:, block) .* (rows > last);
    if any(below(:) ~= 0)
        L(:, block) = below / D(block, block);
        A = A - L(:, block) * below';
    end
    k = last + 1;
end
L = L + eye(n);
if nargout < 3
    L(p, :) = L;
elseif given.vector
    P = p;
else
    P = m2c.like(rows == p, A);
end
end

function [width, pivot] = bunch_kaufman(A, k)
% The size of the next block, and the row to bring to its last place.
rows = (1:size(A, 1))';
bound = (1 + sqrt(17)) / 8;
[inColumn, other] = max(abs(A(:, k)) .* (rows > k));
inOther = max(abs(A(:, other)) .* (rows >= k & rows ~= other));
width = 1;
pivot = k;
if abs(A(k, k)) < bound * inColumn && abs(A(k, k)) * inOther < bound * inColumn ^ 2
    width = 1 + (abs(A(other, other)) < bound * inOther);
    pivot = other;
end
end
