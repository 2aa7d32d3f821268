function A = error_before_empty_loop(A, u) %#codegen
% The nest becomes one loop, which has no trips when `A` has no columns; the assertion must still be made.
for i = 1:size(A, 1)
    assert(u(i) > 0, 'not positive');
    for j = 1:size(A, 2)
        A(i, j) = A(i, j) * u(i);
    end
end
end
