function x = transformn(x, inverse, count, lengths, symmetric)
% The transform along the first COUNT dimensions, with the given LENGTHS unless they are [].
if ~m2c.omitted(lengths)
    if numel(lengths) < count
        error('The size of the transform needs %g elements.', count);
    end
    count = numel(lengths);
    for dim = coder.unroll(1:count)
        [x, sz] = m2c.lines(x, dim, lengths(dim));
        x = m2c.restore(x, sz, dim);
    end
end
% A real array and a conjugate-symmetric one turn into each other exactly, as in MATLAB.
exact = ~symmetric && m2c.keepsymmetry(x, inverse);
y = x;
points = 1;
for dim = coder.unroll(count:-1:1 + symmetric)
    [y, sz] = m2c.lines(m2c.tofloat(y), dim);
    points = points * size(y, 2);
    y = m2c.restore(m2c.fft(complex(y), inverse), sz, dim);
end
if inverse
    y = y / points;
end
if symmetric
    x = ifft(y, [], 1, 'symmetric');
elseif ~exact
    x = y;
elseif isreal(x)
    x = (y + m2c.mirrored(y, 1:count)) / 2;
else
    x = m2c.select(all(x == m2c.mirrored(x, 1:count), 'all'), real(y), y);
end
end
