function theta = subspace(A, B)
% The largest angle between the column spaces of two matrices.
A = orth(A);
B = orth(B);
if size(A, 2) < size(B, 2)
    outside = A - B * (B' * A);
else
    outside = B - A * (A' * B);
end
theta = asin(min(1, norm(outside)));
end
