function y = window(x, dim, index, padding)
% m2c.take for an INDEX that may lie outside X. PADDING is a value, 'replicate', 'symmetric' or 'circular'.
n = size(x, dim);
if ~m2c.istext(padding)
    outside = m2c.like(padding, x);
    if n == 0
        y = m2c.fill(outside, m2c.resized(size(x), dim, numel(index)));
    else
        y = m2c.select(m2c.lay(index >= 1 & index <= n, x, dim), m2c.window(x, dim, index, 'replicate'), outside);
    end
    return
end
switch m2c.word(padding)
    case 'replicate'
        index = m2c.min(m2c.max(index, 1), n);
    case 'circular'
        index = mod(index - 1, n) + 1;
    case 'symmetric'
        index = m2c.min(mod(index - 1, 2 * n), mod(-index, 2 * n)) + 1;
    otherwise
        m2c.badoption('Padding', padding);
end
y = m2c.take(x, dim, index);
end
