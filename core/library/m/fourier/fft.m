function y = fft(x, varargin)
% The discrete Fourier transform, with an optional length and dimension.
y = m2c.transform(x, false, varargin{:});
end
