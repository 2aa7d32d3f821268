function [x, s] = work_never_reached(x, v) %#codegen
% What each loop would do alike on every trip cannot be done ahead of it: `M` may be empty, and `D` too large.
n = numel(x);
x = reshape(x, n, 1);
M = cumsum(x .* v(:)', 1);
for t = 1:numel(v)
    for i = 1:n
        x(i) = sin(x(i)) + M(i, 1);
    end
end
s = 0;
for t = 1:5
    if n > 1000
        break;
    end
    D = exp(sin(x - x'));
    s = s + sum(sum(mod(D * t, 2))) + D(t, 1);
end
end
