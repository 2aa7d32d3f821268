function y = error_first_inner_trip(A) %#codegen
% A warp shares each column, and many of its trips fail, on two lines; the earliest decides which is reported.
y = zeros(1, size(A, 2));
for j = 1:size(A, 2)
    total = 0;
    for i = 1:size(A, 1)
        assert(A(i, j) < 100, 'too large');
        if A(i, j) < 0
            error('sample:negative', 'sample %d is negative', i);
        end
        total = total + A(i, j);
    end
    y(j) = total;
end
end
