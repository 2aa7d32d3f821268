function [x, flag, residual, steps, history] = bicgstabl(A, b, varargin)
% Solve a square system by BiCGStab(2), counting whole steps. A may be a function.
[x, flag, residual, steps, history] = m2c.iterate(@step, A, b, varargin{:});
end

function s = step(s, times, precondition)
% Two biconjugate steps, then the polynomial of degree two that minimises the residual. RATIO is alpha.
R = [s.r, 0 * s.r, 0 * s.r];
P = [s.p, 0 * s.p, 0 * s.p];
move = 0 * s.r;
s.rho = -s.rho;
for k = 1:2
    rho = s.shadow' * R(:, k);
    P = R - quotient(s.ratio * rho, s.rho) * P;
    s.rho = rho;
    P(:, k + 1) = times(precondition(P(:, k)));
    s.ratio = quotient(rho, s.shadow' * P(:, k + 1));
    R(:, 1:2) = R(:, 1:2) - s.ratio * P(:, 2:3);
    R(:, k + 1) = times(precondition(R(:, k)));
    move = move + s.ratio * P(:, 1);
end
weights = pinv(R(:, 2:3)) * R(:, 1);
s.x = s.x + precondition(move + R(:, 1:2) * weights);
s.r = R(:, 1) - R(:, 2:3) * weights;
s.p = P(:, 1) - P(:, 2:3) * weights;
s.rho = s.rho * weights(2);
end

function q = quotient(a, b)
% Zero once the residual has vanished in the middle of a step.
q = m2c.select(a == 0, 0, a / b);
end
