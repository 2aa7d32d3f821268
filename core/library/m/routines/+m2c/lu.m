function [A, p] = lu(A)
% L and U packed in one matrix, by elimination with row pivoting: A(P, :) = L * U.
[m, n] = size(A);
p = 1:m;
coder.unroll(m <= 6);
for k = 1:m2c.min(m, n)
    pivot = k;
    largest = weight(A(k, k));
    for i = k + 1:m
        if weight(A(i, k)) > largest
            largest = weight(A(i, k));
            pivot = i;
        end
    end
    % No subscript depends on the data, so a small matrix can stay in registers.
    for i = k + 1:m
        if i == pivot
            for j = 1:n
                held = A(k, j);
                A(k, j) = A(i, j);
                A(i, j) = held;
            end
            row = p(k);
            p(k) = p(i);
            p(i) = row;
        end
    end
    divisor = m2c.select(largest == 0, 1, A(k, k));
    for i = k + 1:m
        A(i, k) = A(i, k) / divisor;
    end
    for j = k + 1:n
        for i = k + 1:m
            A(i, j) = A(i, j) - A(i, k) * A(k, j);
        end
    end
end
end

function w = weight(x)
if isreal(x)
    w = abs(x);
else
    w = abs(real(x)) + abs(imag(x));
end
end
