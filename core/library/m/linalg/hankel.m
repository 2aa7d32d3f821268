function H = hankel(c, r)
% The matrix with constant anti-diagonals that has first column C and last row R, by default zeros.
if nargin < 2
    r = zeros(size(c), 'like', c);
end
H = m2c.gather([c(:); m2c.gather(r, (2:numel(r))')], (1:numel(c))' + (0:numel(r) - 1));
end
