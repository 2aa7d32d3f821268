function C = matrixMatrixKernel(f, A, B, orientation, ~)
% A matrix product with a function in place of multiplication.
if nargin < 4
    orientation = 'nn';
end
[A, B] = m2c.transposed(A, B, orientation);
if size(A, 2) ~= size(B, 1)
    error('The inner dimensions of the matrices differ: %g and %g.', size(A, 2), size(B, 1));
end
C = zeros(size(A, 1), size(B, 2), 'like', f(cast(1, 'like', A), cast(1, 'like', B)));
for col = 1:size(B, 2)
    for row = 1:size(A, 1)
        total = cast(0, 'like', C);
        for k = 1:size(A, 2)
            total = total + f(A(row, k), B(k, col));
        end
        C(row, col) = total;
    end
end
end
