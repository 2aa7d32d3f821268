function [x, flag, residual, steps, history] = iterate(method, A, b, varargin)
% The frame of the iterative solvers. It reads TOL, MAXIT, M1, M2 and X0, and repeats the step of METHOD.
tolerance = m2c.argument(varargin, 1, 1e-6);
most = m2c.argument(varargin, 2, m2c.min(numel(b), 20));
times = @(v) applied(A, v);
precondition = @(v) solved(m2c.argument(varargin, 4, []), solved(m2c.argument(varargin, 3, []), v));
x = m2c.argument(varargin, 5, zeros(size(b), 'like', b));
scale = norm(b);
if scale == 0
    x(:) = 0;
end
r = b - times(x);
state = struct('x', x, 'r', r, 'shadow', r, 'p', 0 * r, 'rho', m2c.like(1, r), 'ratio', m2c.like(1, r));
left = norm(r);
history = zeros(most + 1, 1, class(left));
history(1) = left;
steps = 0;
while left > tolerance * scale && steps < most
    state = method(state, times, precondition);
    left = norm(state.r);
    steps = steps + 1;
    history(steps + 1) = left;
end
x = state.x;
flag = m2c.select(isfinite(left), double(left > tolerance * scale), 4);
residual = m2c.select(scale == 0, 0, left / scale);
history = history(1:steps + 1);
end

function y = applied(A, v)
if isa(A, 'function_handle')
    y = A(v);
else
    y = A * v;
end
end

function y = solved(M, v)
if isa(M, 'function_handle')
    y = M(v);
elseif m2c.omitted(M)
    y = v;
else
    y = M \ v;
end
end
