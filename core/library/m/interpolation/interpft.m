function y = interpft(x, count, varargin)
% Resample a periodic signal at a number of points, by its Fourier series.
dim = m2c.stretchdim(x, count, varargin, 1);
[lines, sz] = m2c.columns(x, dim);
n = size(lines, 1);
% The highest frequency of an even length is shared between both signs.
frequency = (-floor(n / 2):floor(n / 2))';
spectrum = fft(lines, [], 1);
terms = spectrum(mod(frequency, n) + 1, :) ./ (1 + (abs(frequency) == n / 2));
at = mod(frequency, count) + 1 + count * (0:size(lines, 2) - 1);
folded = @(part) m2c.accumulate('sum', zeros(count, size(lines, 2), 'like', part), at(:), part(:));
y = ifft(complex(folded(real(terms)), folded(imag(terms))), [], 1) * (count / n);
if isreal(x)
    y = real(y);
end
y = m2c.uncolumns(y, sz, dim);
end
