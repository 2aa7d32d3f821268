function [y, t] = empty_inner_loop_stride(x, source)
% The inner loop must not be taken as proof that k >= 1: with k = 0, every trip writes y(1).
n = numel(x);
k = numel(source);
y = zeros(1, 2 * n);
t = zeros(1, n);
for i = 1:n
    for j = 1:k
        t(i) = j;
    end
    y((i - 1) * k + 1) = i;
end
end
