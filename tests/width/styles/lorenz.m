function X = lorenz(X, dt, steps)
%LORENZ Runge-Kutta steps for an ensemble, with a state in each row.
f = @(s) [10 * (s(:, 2) - s(:, 1)), s(:, 1) .* (28 - s(:, 3)) - s(:, 2), s(:, 1) .* s(:, 2) - 8 / 3 * s(:, 3)];
for t = 1:steps
    k1 = f(X);
    k2 = f(X + dt / 2 * k1);
    k3 = f(X + dt / 2 * k2);
    k4 = f(X + dt * k3);
    X = X + dt / 6 * (k1 + 2 * k2 + 2 * k3 + k4);
end
end
