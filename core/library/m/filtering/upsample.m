function y = upsample(x, n, phase)
% Put N-1 zeros after each sample.
if nargin < 3
    phase = 0;
end
dim = m2c.stretchdim(x, n, {}, 1);
position = 0:n * size(x, dim) - 1;
y = m2c.window(x, dim, (floor(position / n) + 1) .* (mod(position, n) == phase), 0);
end
