function [w, loss] = logistic(X, y, rate, steps)
%LOGISTIC Logistic regression by gradient descent.
w = zeros(size(X, 2), 1);
loss = zeros(steps, 1);
for t = 1:steps
    p = 1 ./ (1 + exp(-X * w));
    w = w - rate * (X' * (p - y)) / numel(y);
    loss(t) = -mean(y .* log(p) + (1 - y) .* log(1 - p));
end
end
