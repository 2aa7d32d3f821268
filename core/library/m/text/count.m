function n = count(x, pattern, varargin)
% How often a pattern occurs in a text, overlaps excluded.
n = m2c.searched('count', @(text, one) nnz(m2c.separate(text, one)), x, pattern, varargin{:});
end
