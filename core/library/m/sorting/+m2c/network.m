function values = network(values)
% Sort a cell array of scalars with a fixed list of exchanges, Batcher's, so that compiled code has no branch and no
% memory. NaN comes last; equal values may change places.
n = numel(values);
for stage = coder.unroll(0:m2c.exponent(n - 1) - 1)
    for step = coder.unroll(stage:-1:0)
        gap = 2 ^ step;
        low = 0:n - 1 - gap;
        together = floor(low / 2 ^ (stage + 1)) == floor((low + gap) / 2 ^ (stage + 1));
        for k = coder.unroll(find(together & mod(floor(low / gap), 2) == (step < stage)))
            [values{k}, values{k + gap}] = ordered(values{k}, values{k + gap});
        end
    end
end
end

function [low, high] = ordered(a, b)
low = m2c.min(a, b);
high = m2c.select(a > b | isnan(a), a, b);
end
