function y = cconv(a, b, n)
% Circular convolution over N points.
full = conv2(a(:), b(:));
if nargin < 3
    n = numel(full);
end
turns = ceil(numel(full) / n);
y = m2c.orient(sum(reshape(m2c.window(full, 1, 1:n * turns, 0), n, turns), 2), isrow(a) && isrow(b));
end
