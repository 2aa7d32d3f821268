function y = immultiply(a, b)
% The element-wise product of two images, saturating.
y = m2c.imagemath(@times, a, b);
end
