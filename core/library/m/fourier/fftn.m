function y = fftn(x, varargin)
% The Fourier transform along every dimension, with an optional size.
y = m2c.transformn(x, false, ndims(x), [varargin{:}], false);
end
