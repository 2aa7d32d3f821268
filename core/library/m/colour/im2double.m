function y = im2double(x)
% An image as double, scaled to the range from 0 to 1.
y = m2c.imagecast(x, 'double');
end
