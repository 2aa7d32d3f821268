function q = polyint(p, constant)
% The integral of a polynomial.
if nargin < 2
    constant = 0;
end
q = [m2c.row(p) ./ (numel(p):-1:1), constant];
end
