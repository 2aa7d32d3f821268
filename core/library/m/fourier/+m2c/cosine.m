function y = cosine(x, inverse, varargin)
% The body of dct and idct, over a Fourier transform of twice the length.
dim = m2c.stretchdim(x, m2c.argument(varargin, 1, 1), varargin, 2);
[x, sz] = m2c.lines(m2c.tofloat(x), dim, varargin{:});
if isreal(x)
    y = of_real(x, inverse);
else
    y = complex(of_real(real(x), inverse), of_real(imag(x), inverse));
end
y = m2c.restore(y, sz, dim);
end

function y = of_real(x, inverse)
n = size(x, 2);
k = 0:n - 1;
weight = sqrt((1 + (k > 0)) / n) .* complex(cospi(k / (2 * n)), -sinpi(k / (2 * n)));
if inverse
    y = fft(x .* weight, 2 * n, 2);
    y = real(y(:, 1:n, :));
else
    y = fft(x, 2 * n, 2);
    y = real(y(:, 1:n, :) .* weight);
end
end
