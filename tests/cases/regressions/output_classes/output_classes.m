function [a, b, s, counts, each, deep] = output_classes(x, t)
% Outputs whose class depends on what ran.
if t > 1
    a = x > 1;
    b = single(x);
else
    a = x * 2;
    b = x / 3;
end
s.field = a;
s.items = {b, 3};
counts = zeros(size(x)) + 0.5;
for k = 1:t
    counts = counts + x > k;
end
each = arrayfun(@(v) pick(v, t), x);
deep = descend(t, t > 2);
end

function y = pick(v, t)
if t > 1
    y = v > 1;
else
    y = v / 3;
end
end

function y = descend(depth, truth)
if depth > 0
    y = descend(depth - 1, truth);
elseif truth
    y = true;
else
    y = 0.1;
end
end
