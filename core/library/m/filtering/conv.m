function w = conv(u, v, shape)
% Convolve two vectors, which multiplies polynomials; 'full', 'same' or 'valid'.
if nargin < 3
    shape = 'full';
end
if ~isvector(u) || ~isvector(v)
    error('conv needs vectors: use conv2 for matrices.');
end
if ~strcmpi(shape, 'full') || m2c.known(isrow(u) == isrow(v))
    asRow = isrow(u);
else
    asRow = m2c.select(numel(u) > numel(v), isrow(u), ~iscolumn(v));
end
w = m2c.orient(conv2(u(:), v(:), shape), asRow);
end
