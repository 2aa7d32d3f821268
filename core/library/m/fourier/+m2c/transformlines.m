function y = transformlines(x, inverse)
% The Fourier transform along the second of three dimensions.
y = m2c.fft(complex(x), inverse);
if inverse
    y = y / size(y, 2);
end
end
