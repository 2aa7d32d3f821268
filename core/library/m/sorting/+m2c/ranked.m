function [low, high] = ranked(x, dim, first, second)
% The elements that sorting each line of X along DIM would put at two ranks, FIRST and no lower SECOND. A rank is one
% number, or one for each line.
n = size(x, dim);
compiled = ~coder.target('MATLAB') && isreal(x);
if compiled && m2c.isconstant(n) && n <= 32 && ~m2c.known(numel(x) == n)
    [low, high] = of_short(x, dim, first, second);
elseif compiled && m2c.known(n >= 2 ^ 19) && m2c.known(numel(x) == n)
    [low, high] = of_long(x(:), first, second);
else
    sorted = sort(x, dim);
    [low, high] = deal(at(sorted, dim, first), at(sorted, dim, second));
end
end

function y = at(sorted, dim, rank)
if m2c.known(numel(rank) == 1)
    y = m2c.take(sorted, dim, rank);
else
    y = m2c.pick(sorted, dim, rank);
end
end

function [low, high] = of_short(x, dim, first, second)
[x, sz] = m2c.along(x, dim);
[before, n, after] = size(x);
low = m2c.fill(m2c.like(0, x), [before, 1, after]);
high = low;
coder.unroll(false);
for q = 1:after
    coder.unroll(false);
    for p = 1:before
        values = cell(1, n);
        for k = coder.unroll(1:n)
            values{k} = x(p, k, q);
        end
        values = m2c.network(values);
        low(p, 1, q) = chosen(values, first, p + before * (q - 1));
        high(p, 1, q) = chosen(values, second, p + before * (q - 1));
    end
end
[low, high] = deal(m2c.restore(low, sz, dim), m2c.restore(high, sz, dim));
end

function y = chosen(values, ranks, line)
rank = ranks(m2c.min(line, numel(ranks)));
y = values{1};
for k = coder.unroll(2:numel(values))
    y = m2c.select(rank == k, values{k}, y);
end
end

function [low, high] = of_long(x, first, second)
% A sample tells between which values the ranks very likely lie. If counting confirms it, only those are sorted.
n = numel(x);
samples = 2048;
margin = 100;
sample = sort(x(floor(mod((1:samples)' * 0.6180339887498949, 1) * n) + 1));
least = sample(m2c.max(floor(first / n * samples) - margin, 1));
most = sample(m2c.min(ceil(second / n * samples) + margin, samples));
skipped = nnz(x < least);
candidates = x(x >= least & x <= most);
if first <= skipped || second > skipped + numel(candidates)
    candidates = x;
    skipped = 0;
end
sorted = sort(candidates, 1);
[low, high] = deal(sorted(first - skipped), sorted(second - skipped));
end
