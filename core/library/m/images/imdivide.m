function y = imdivide(a, b)
% The element-wise quotient of two images, saturating.
y = m2c.imagemath(@rdivide, a, b);
end
