function y = imcrop(x, box)
% The part of an image in the rectangle [x, y, width, height].
span = @(dim, first, extent) max(round(first), 1):min(round(first + extent), size(x, dim));
y = m2c.take(m2c.take(x, 1, span(1, box(2), box(4))), 2, span(2, box(1), box(3)));
end
