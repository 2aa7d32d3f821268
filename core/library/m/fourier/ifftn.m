function y = ifftn(x, varargin)
% The inverse Fourier transform along every dimension; 'symmetric' gives a real result.
[given, lengths] = m2c.flags('ifftn', {'symmetric', 'nonsymmetric'}, varargin{:});
y = m2c.transformn(x, true, ndims(x), [lengths{:}], given.symmetric);
end
