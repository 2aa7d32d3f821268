function [y, order] = bitrevorder(x)
% A vector whose length is a power of two, in bit-reversed order.
bits = log2(numel(x));
if ~isvector(x) || bits ~= floor(bits)
    error('bitrevorder needs a vector whose length is a power of two.');
end
places = mod(floor((0:numel(x) - 1) ./ 2 .^ (0:bits - 1)'), 2);
order = reshape(sum(places .* 2 .^ (bits - 1:-1:0)', 1) + 1, size(x));
y = x(order);
end
