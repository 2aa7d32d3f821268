function pp = mkpp(breaks, coefs, dim)
% Make a piecewise polynomial.
if nargin < 3
    dim = 1;
end
pieces = numel(breaks) - 1;
order = numel(coefs) / (pieces * dim);
pp = struct('form', 'pp', 'breaks', m2c.row(breaks), 'coefs', reshape(coefs, pieces * dim, order), ...
    'pieces', pieces, 'order', order, 'dim', dim);
end
