function y = im2uint16(x)
% An image as uint16, scaled to the range from 0 to 65535.
y = m2c.imagecast(x, 'uint16');
end
