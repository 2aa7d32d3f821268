function y = im2gray(x)
% The luminance of an image that may be grey already.
if size(x, 3) == 3
    y = rgb2gray(x);
else
    y = x;
end
end
