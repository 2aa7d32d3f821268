function n = euclidean(x, dim)
% The 2-norm along DIM, safe from overflow and underflow of the squares.
if isa(x, 'single')
    n = single(m2c.rootsumsq(double(x), dim));
    return
end
n = m2c.rootsumsq(x, dim);
tiny = 2 ^ -450;
% On the device, three sums in one pass are cheaper than waiting for a test on the first.
testable = coder.target('MATLAB') || m2c.known(numel(x) <= 64);
if ~testable || m2c.reduce('any', n(:) < tiny | n(:) == Inf, 1)
    scale = 2 ^ 600;
    n = m2c.select(n < tiny, m2c.rootsumsq(x * scale, dim) / scale, n);
    n = m2c.select(n == Inf, m2c.rootsumsq(x / scale, dim) * scale, n);
end
end
