function y = dct(x, varargin)
% The orthonormal discrete cosine transform of type 2, with an optional length and dimension.
y = m2c.cosine(x, false, varargin{:});
end
