function [y, best] = undefined_and_unused(x, n) %#codegen
% The loops do the same work on `T` on every trip, but with no trips there is no `T` to do it on.
if n > 0
    T = cumsum(x);
end
y = x;
for k = 1:n
    y = y + sum(sin(T)) * k + exp(cos(T));
end
best = zeros(1, 8);
for k = 1:4 * n
    old = best;
    for i = 1:8
        top = -Inf;
        for j = 1:numel(x)
            top = max(top, log(T(j) + i) + old(i) / 2);
        end
        best(i) = top;
    end
end
end
