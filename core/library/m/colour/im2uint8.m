function y = im2uint8(x)
% An image as uint8, scaled to the range from 0 to 255.
y = m2c.imagecast(x, 'uint8');
end
