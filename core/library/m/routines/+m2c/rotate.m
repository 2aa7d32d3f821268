function A = rotate(A, p, q, c, s)
% Multiply columns P and Q of A by the rotation [C, S; -conj(S), C].
for i = 1:size(A, 1)
    left = A(i, p);
    right = A(i, q);
    A(i, p) = c * left - conj(s) * right;
    A(i, q) = s * left + c * right;
end
end
