function y = imsubtract(a, b)
% The difference of two images, saturating.
y = m2c.imagemath(@minus, a, b);
end
