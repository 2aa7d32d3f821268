function y = idct(x, varargin)
% The inverse of dct.
y = m2c.cosine(x, true, varargin{:});
end
