function y = im2single(x)
% An image as single, scaled to the range from 0 to 1.
y = m2c.imagecast(x, 'single');
end
