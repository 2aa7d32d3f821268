function [model, accuracy, confusion] = forest_stumps(X, y, rounds) %#codegen
% AdaBoost over decision stumps; y holds -1 and +1.
[n, d] = size(X);
w = ones(n, 1) / n;
model = repmat(struct('feature', 0, 'threshold', 0, 'polarity', 0, 'alpha', 0), rounds, 1);
[Xs, order] = sort(X);
score = zeros(n, 1);
for t = 1:rounds
    wy = w .* y;
    edge = sum(wy) - 2*cumsum(wy(order(1:end-1, :)));
    [best, k] = max(abs(edge(:)));
    [row, f] = ind2sub([n-1, d], k);
    model(t).feature = f;
    model(t).threshold = mean(Xs(row:row+1, f));
    model(t).polarity = sign(edge(k));
    model(t).alpha = atanh(min(best, 1 - 1e-9));
    h = predict(model(t), X);
    score = score + model(t).alpha * h;
    w = w .* exp(-model(t).alpha * y .* h);
    w = w / sum(w);
end
guess = sign(score);
accuracy = 100 * mean(guess == y);
confusion = accumarray([(y + 3)/2, (guess + 3)/2], 1, [2 2]);
end

function h = predict(stump, X)
h = stump.polarity * (2*(X(:, stump.feature) > stump.threshold) - 1);
end
