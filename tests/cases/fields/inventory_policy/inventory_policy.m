function [policy, value, name] = inventory_policy(model) %#codegen
% Policy iteration for a stock-keeping problem with Poisson demand.
n = model.capacity + 1;
demand = 0:model.capacity;
pmf = exp(-model.rate) * model.rate.^demand ./ factorial(demand);
tail = 1 - [0, cumsum(pmf(1:end-1))];
P = tril(toeplitz(pmf));
P(:, 1) = tail';
sold = (0:n-1)' - P*(0:n-1)';
[level, stock] = meshgrid(0:n-1);
reward = model.price*sold' - model.holding*level - model.cost*(level - stock) - model.setup*(level > stock);
reward(level < stock) = -Inf;
policy = (1:n)'; old = [];
while ~isequal(policy, old)
    old = policy;
    value = (eye(n) - model.discount*P(policy, :)) \ reward(sub2ind([n n], (1:n)', policy));
    [~, policy] = max(reward + model.discount*(P*value)', [], 2);
end
policy = policy - (1:n)';
name = ['(s, S) = (' num2str(find(policy > 0, 1, 'last') - 1) ', ' num2str(policy(1)) ')'];
end
