function y = transform(x, inverse, varargin)
% The body of fft and ifft: pad or cut to the length asked for, then transform once.
dim = m2c.stretchdim(x, m2c.argument(varargin, 1, 1), varargin, 2);
[x, sz] = m2c.lines(m2c.tofloat(x), dim, varargin{:});
y = m2c.fft(complex(x), inverse);
if inverse
    y = y / size(y, 2);
end
% The interpreter's own transform keeps the symmetry of each line.
if ~coder.target('MATLAB') && m2c.keepsymmetry(x, inverse)
    if isreal(x)
        y = (y + m2c.mirrored(y, 2)) / 2;
    else
        y = m2c.complex(real(y), m2c.select(all(x == m2c.mirrored(x, 2), 2), 0, imag(y)));
    end
end
y = m2c.restore(y, sz, dim);
end
