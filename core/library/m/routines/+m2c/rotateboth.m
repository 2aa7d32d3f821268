function A = rotateboth(A, p, q, c, s)
% G' * A * G, where G is the rotation of m2c.rotate.
A = m2c.rotate(A, p, q, c, s);
for j = 1:size(A, 2)
    above = A(p, j);
    below = A(q, j);
    A(p, j) = c * above - s * below;
    A(q, j) = conj(s) * above + c * below;
end
end
