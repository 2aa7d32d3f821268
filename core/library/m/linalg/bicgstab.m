function [x, flag, residual, steps, history] = bicgstab(A, b, varargin)
% Solve a square system by stabilised biconjugate gradients, counting whole steps. A may be a function.
[x, flag, residual, steps, history] = m2c.iterate(@step, A, b, varargin{:});
end

function s = step(s, times, precondition)
% Between steps, P holds the direction less omega times its image, and RATIO is alpha / omega.
rho = s.shadow' * s.r;
p = s.r + (rho / s.rho * s.ratio) * s.p;
y = precondition(p);
v = times(y);
alpha = rho / (s.shadow' * v);
half = s.r - alpha * v;
z = precondition(half);
t = times(z);
omega = m2c.select(t' * t == 0, 1, (t' * half) / (t' * t));
s.x = s.x + alpha * y + omega * z;
s.r = half - omega * t;
s.p = p - omega * v;
s.rho = rho;
s.ratio = alpha / omega;
end
