function y = transform(x, inverse, varargin)
% The body of fft and ifft: pad or cut to the length asked for, then transform once.
dim = m2c.dimension(x, varargin, 2);
[x, sz] = m2c.lines(m2c.tofloat(x), dim, varargin{:});
y = m2c.fft(complex(x), inverse);
if inverse
    y = y / size(y, 2);
end
y = m2c.restore(y, sz, dim);
end
