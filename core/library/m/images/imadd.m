function y = imadd(a, b)
% The sum of two images, saturating.
y = m2c.imagemath(@plus, a, b);
end
