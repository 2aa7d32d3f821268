function [x, squared, residual] = lsqnonneg(C, d)
% Least squares with no negative unknown, by Lawson and Hanson's active set method.
[C, d] = m2c.system('lsqnonneg', C, d);
n = size(C, 2);
tolerance = 10 * eps(class(C)) * norm(C, 1) * norm(d, Inf) * length(C);
x = zeros(n, 1, class(C));
free = false(n, 1);
coder.unroll(false);
for pass = 1:3 * n
    [steepest, entering] = max(m2c.select(free, -Inf, C' * (d - C * x)));
    if ~(steepest > tolerance)
        break
    end
    free(entering) = true;
    trial = restricted(C, d, free);
    while any(free & trial <= 0)
        [fraction, leaving] = min(m2c.select(free & trial <= 0, x ./ m2c.max(x - trial, realmin(class(x))), Inf));
        x = x + fraction * (trial - x);
        free(leaving) = false;
        trial = restricted(C, d, free);
    end
    x = trial;
end
residual = d - C * x;
squared = residual' * residual;
end

function x = restricted(C, d, free)
% The least-squares solution in which only the FREE unknowns differ from zero.
x = m2c.select(free, pinv(C .* free') * d, 0);
end
