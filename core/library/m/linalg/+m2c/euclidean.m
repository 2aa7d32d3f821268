function n = euclidean(x, dim)
% The 2-norm along DIM, safe from overflow and underflow of the squares.
if isa(x, 'single')
    n = single(root_of_squares(double(x), dim));
    return
end
n = root_of_squares(x, dim);
tiny = 2 ^ -450;
% On the device, three sums in one pass are cheaper than waiting for a test on the first.
testable = coder.target('MATLAB') || m2c.known(numel(x) <= 64);
if ~testable || m2c.reduce('any', n(:) < tiny | n(:) == Inf, 1)
    scale = 2 ^ 600;
    n = m2c.select(n < tiny, root_of_squares(x * scale, dim) / scale, n);
    n = m2c.select(n == Inf, root_of_squares(x / scale, dim) * scale, n);
end
end

function n = root_of_squares(x, dim)
if isreal(x)
    n = sqrt(m2c.reduce('sum', x .* x, dim));
else
    n = sqrt(m2c.reduce('sum', real(x) .^ 2 + imag(x) .^ 2, dim));
end
end
