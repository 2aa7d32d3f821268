function level = graythresh(x)
% The threshold from 0 to 1 that best separates dark from light, by Otsu's method.
level = otsuthresh(imhist(im2uint8(x(:))));
end
