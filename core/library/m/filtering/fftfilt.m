function y = fftfilt(b, x, ~)
% An FIR filter of each column, or of a vector, by Fourier transforms.
taps = m2c.orient(b, false);
data = x;
if isrow(x)
    data = x.';
end
n = 2 ^ nextpow2(size(data, 1) + numel(b) - 1);
y = ifft(fft(data, n, 1) .* fft(taps, n, 1), [], 1);
y = reshape(y(1:size(data, 1), :), size(x));
if isreal(b) && isreal(x)
    y = real(y);
end
end
