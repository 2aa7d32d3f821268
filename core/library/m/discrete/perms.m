function P = perms(v)
% All orderings of a vector, in reverse lexicographic order of position.
n = numel(v);
rank = (factorial(n) - 1:-1:0)';
% The digits of the rank in the factorial base say which of the remaining elements comes next.
order = mod(floor(rank ./ factorial(n - 1:-1:0)), n:-1:1) + 1;
for k = n - 1:-1:1
    order(:, k + 1:n) = order(:, k + 1:n) + (order(:, k + 1:n) >= order(:, k));
end
P = m2c.gather(v, order);
end
