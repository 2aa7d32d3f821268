function [weights, A] = balance(A)
% Powers of two that make each row of A weigh about as much as its column, and the similar matrix that they give.
weights = m2c.fill(m2c.like(1, A), [size(A, 1), 1]);
for sweep = 1:40
    settled = true;
    coder.unroll(false);
    for k = 1:size(A, 1)
        column = m2c.reduce('sum', abs(A(:, k)), 1);
        row = m2c.reduce('sum', abs(A(k, :)), 2);
        factor = 2 ^ round(log2(row / column) / 2);
        if column * factor + row / factor < 0.95 * (column + row)
            A(:, k) = A(:, k) * factor;
            A(k, :) = A(k, :) / factor;
            weights(k) = weights(k) * factor;
            settled = false;
        end
    end
    if settled
        break
    end
end
end
