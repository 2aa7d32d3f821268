function [k, rmse, iters] = reaction_kinetics(t, data, k0) %#codegen
% Fit the rate constants of A -> B <-> C by Levenberg-Marquardt.
lambda = 1e-2;
theta = log(k0(:));
res = residual(theta);
for iters = 1:6
    J = zeros(numel(res), numel(theta));
    for j = 1:numel(theta)
        h = 1e-3 * ((1:numel(theta))' == j);
        J(:, j) = (residual(theta + h) - residual(theta - h)) / 2e-3;
    end
    A = J'*J;
    trial = theta - (A + lambda*diag(diag(A))) \ (J'*res);
    next = residual(trial);
    if norm(next) < norm(res)
        theta = trial; res = next; lambda = lambda/10;
    else
        lambda = lambda*10;
    end
end
k = exp(theta).';
rmse = sqrt(mean(res.^2));

    function r = residual(logk)
        c = num2cell(exp(logk));
        [k1, k2, k3] = c{:};
        M = [-k1 0 0; k1 -k2 k3; 0 k2 -k3];
        y = zeros(3, length(t));
        for m = 1:length(t)
            y(:, m) = expm(M*t(m)) * [1; 0; 0];
        end
        r = reshape(y(2:3, :) - data, [], 1);
    end
end
