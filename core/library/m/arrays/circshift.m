function y = circshift(x, shifts, varargin)
% Shift elements circularly.
if nargin > 2 || numel(shifts) == 1
    y = rotated(x, shifts(1), m2c.dimension(x, varargin, 1));
else
    y = x;
    for dim = coder.unroll(1:m2c.min(numel(shifts), ndims(x)))
        y = rotated(y, shifts(dim), dim);
    end
end
end

function y = rotated(x, shift, dim)
n = size(x, dim);
y = m2c.take(x, dim, mod((0:n - 1) - double(shift), n) + 1);
end
