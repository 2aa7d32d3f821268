function y = ppval(pp, x)
% Evaluate a piecewise polynomial.
bin = m2c.locate(pp.breaks, m2c.row(x));
offset = m2c.row(x) - m2c.gather(pp.breaks, bin);
at = (1:pp.dim)' + (bin - 1) * pp.dim;
y = m2c.gather(pp.coefs, at) + 0 * offset;
for k = 1:size(pp.coefs, 2) - 1
    y = y .* offset + m2c.gather(pp.coefs, at + k * size(pp.coefs, 1));
end
y = reshape(y, m2c.select(pp.dim == 1, size(x), m2c.padsize(size(y), ndims(x))));
end
