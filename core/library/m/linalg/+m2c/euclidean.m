function n = euclidean(x, dim)
% The 2-norm along DIM, safe from overflow and underflow of the squares.
if isa(x, 'single')
    n = single(m2c.rootsumsq(double(x), dim));
    return
end
n = m2c.rootsumsq(x, dim);
scale = m2c.select(n < 2 ^ -450, 2 ^ 600, m2c.select(n == Inf, 2 ^ -600, 1));
% Testing many norms on the device would make the host wait, which costs more than a second pass.
testable = coder.target('MATLAB') || m2c.known(numel(n) == 1);
if ~testable || m2c.reduce('any', scale(:) ~= 1, 1)
    n = m2c.rootsumsq(x .* scale, dim) ./ scale;
end
end
