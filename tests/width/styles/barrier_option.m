function price = barrier_option(Z, spot, strike, barrier)
%BARRIER_OPTION A knock-out option on the mean price, with a path in each row.
S = spot * exp(cumsum(0.001 + 0.02 * Z, 2));
price = mean(max(mean(S, 2) - strike, 0) .* (max(S, [], 2) < barrier));
end
