function [q, r] = deconv(b, a)
% The quotient and remainder of polynomial division.
if numel(a) > numel(b)
    q = zeros(1, 1, m2c.floatclass(a, b));
    r = m2c.like(b, q);
else
    count = numel(b) - numel(a) + 1;
    q = m2c.orient(filter(b, a, double((1:count) == 1)), isrow(b));
    r = reshape(m2c.select((1:numel(b))' > count, b(:) - conv(a(:), q(:)), 0), size(b));
end
end
