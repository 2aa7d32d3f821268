function z = hilbert(x, varargin)
% The analytic signal, whose imaginary part is the Hilbert transform.
dim = m2c.stretchdim(x, m2c.argument(varargin, 1, 1), {}, 1);
n = m2c.argument(varargin, 1, size(x, dim));
frequency = m2c.lay(0:n - 1, x, dim);
z = ifft(fft(real(x), n, dim) .* (1 + sign(frequency) .* sign(n / 2 - frequency)), [], dim);
end
