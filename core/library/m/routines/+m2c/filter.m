function [y, final] = filter(b, a, x, initial)
% Filter each column of X in transposed direct form II. B and A are equally long, and A(1) is 1.
order = numel(b) - 1;
zero = m2c.zero(b, a, x, initial);
y = m2c.fill(zero, size(x));
final = m2c.fill(zero, [order, size(x, 2)]);
% Without feedback, an Inf or a NaN must leave the filter again instead of meeting a zero coefficient.
feedsBack = m2c.reduce('sum', double(a(:) ~= 0), 1) > 1;
coder.unroll(false);
for c = 1:size(x, 2)
    state = [initial(:, c); zero];
    coder.unroll(false);
    for t = 1:size(x, 1)
        sample = x(t, c);
        output = b(1) * sample + state(1);
        fedBack = m2c.select(feedsBack, output, zero);
        for k = 1:order
            state(k) = (state(k + 1) + b(k + 1) * sample) - a(k + 1) * fedBack;
        end
        y(t, c) = output;
    end
    final(:, c) = state(1:order);
end
end
