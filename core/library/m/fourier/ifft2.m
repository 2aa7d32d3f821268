function y = ifft2(x, varargin)
% The inverse two-dimensional Fourier transform of each page; 'symmetric' gives a real result.
[given, lengths] = m2c.flags('ifft2', {'symmetric', 'nonsymmetric'}, varargin{:});
y = m2c.transformn(x, true, 2, [lengths{:}], given.symmetric);
end
