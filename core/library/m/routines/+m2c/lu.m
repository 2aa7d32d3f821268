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
    if m2c.known(m <= 6)
        % No subscript depends on the data, so a small matrix can stay in registers.
        for i = k + 1:m
            if i == pivot
                [A, p] = exchange(A, p, k, i);
            end
        end
    elseif pivot > k
        [A, p] = exchange(A, p, k, pivot);
    end
    divisor = m2c.select(largest == 0, 1, A(k, k));
    % Rows come first, so that the threads of a team touch adjacent elements.
    for i = k + 1:m
        factor = A(i, k) / divisor;
        A(i, k) = factor;
        for j = k + 1:n
            A(i, j) = A(i, j) - factor * A(k, j);
        end
    end
end
end

function [A, p] = exchange(A, p, k, i)
for j = 1:size(A, 2)
    held = A(k, j);
    A(k, j) = A(i, j);
    A(i, j) = held;
end
row = p(k);
p(k) = p(i);
p(i) = row;
end

function w = weight(x)
if isreal(x)
    w = abs(x);
else
    w = abs(real(x)) + abs(imag(x));
end
end
