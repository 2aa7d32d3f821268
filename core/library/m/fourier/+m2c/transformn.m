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
% Interpreted, a real array and a conjugate-symmetric one turn into each other exactly, as in MATLAB.
wasReal = isreal(x);
turnsReal = coder.target('MATLAB') && ~wasReal && isequal(x, mirrored(x, count));
for dim = coder.unroll(count:-1:2)
    x = m2c.transform(x, inverse, [], dim);
end
if symmetric
    x = ifft(x, [], 1, 'symmetric');
else
    x = m2c.transform(x, inverse, [], 1);
end
if coder.target('MATLAB') && wasReal
    x = (x + mirrored(x, count)) / 2;
elseif turnsReal
    x = real(x);
end
end

function x = mirrored(x, count)
for dim = 1:count
    n = size(x, dim);
    x = m2c.take(x, dim, mod(n:-1:1, n) + 1);
end
x = conj(x);
end
