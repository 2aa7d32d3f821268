function y = ifft(x, varargin)
% The inverse discrete Fourier transform; 'symmetric' reads half the spectrum and gives a real result.
[given, data] = m2c.flags('ifft', {'symmetric', 'nonsymmetric'}, varargin{:});
if given.symmetric
    dim = m2c.dimension(x, data, 2);
    [x, sz] = m2c.lines(m2c.tofloat(x), dim, data{:});
    k = 0:size(x, 2) - 1;
    % Each frequency below the middle stands for its mirror image too.
    weight = (k > 0 & 2 * k < size(x, 2)) + (2 * k <= size(x, 2));
    y = m2c.restore(real(m2c.transform(m2c.select(weight > 0, x .* weight, 0), true, [], 2)), sz, dim);
else
    y = m2c.transform(x, true, data{:});
end
end
