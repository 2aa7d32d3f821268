function [price, spread] = asian_option(paths, steps, S0, K, r, sigma, T)
%ASIAN_OPTION Monte Carlo price of an option on the average of a path.
dt = T / steps;
payoff = zeros(paths, 1);
for p = 1:paths
    S = S0;
    total = 0;
    for t = 1:steps
        S = S * exp((r - sigma^2 / 2) * dt + sigma * sqrt(dt) * randn);
        total = total + S;
    end
    payoff(p) = exp(-r * T) * max(total / steps - K, 0);
end
price = mean(payoff);
spread = std(payoff) / sqrt(paths);
end
