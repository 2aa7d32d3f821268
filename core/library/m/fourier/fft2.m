function y = fft2(x, varargin)
% The two-dimensional Fourier transform of each page, with an optional number of rows and columns.
y = m2c.transformn(x, false, 2, [varargin{:}], false);
end
