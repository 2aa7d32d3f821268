function [breaks, coefs, pieces, order, dim] = unmkpp(pp)
% The parts of a piecewise polynomial.
[breaks, coefs, pieces, order, dim] = deal(pp.breaks, pp.coefs, pp.pieces, pp.order, pp.dim);
end
