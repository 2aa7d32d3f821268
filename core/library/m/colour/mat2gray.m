function y = mat2gray(x, limits)
% Scale a matrix, or the range between two limits, to an image from 0 to 1.
x = double(x);
if nargin < 2
    limits = [min(x(:)), max(x(:))];
end
y = max(min(m2c.select(limits(1) == limits(2), x, (x - limits(1)) / (limits(2) - limits(1))), 1), 0);
end
