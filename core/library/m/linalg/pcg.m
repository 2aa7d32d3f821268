function [x, flag, residual, steps, history] = pcg(A, b, varargin)
% Solve a positive definite system by preconditioned conjugate gradients. A may be a function.
[x, flag, residual, steps, history] = m2c.iterate(@step, A, b, varargin{:});
end

function s = step(s, times, precondition)
z = precondition(s.r);
rho = s.r' * z;
s.p = z + (rho / s.rho) * s.p;
s.rho = rho;
q = times(s.p);
alpha = rho / (s.p' * q);
s.x = s.x + alpha * s.p;
s.r = s.r - alpha * q;
end
