function T = toeplitz(c, r)
% The matrix with constant diagonals that has first column C and first row R; Hermitian when only a row is given.
if nargin < 2
    r = c;
    c = m2c.select((1:numel(r))' == 1, r(:), m2c.like(conj(r(:)), r));
end
values = [m2c.gather(r, (numel(r):-1:2)'); c(:)];
T = m2c.gather(values, (1:numel(c))' - (1:numel(r)) + numel(r));
end
