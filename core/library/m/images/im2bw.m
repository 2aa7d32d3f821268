function mask = im2bw(x, level)
% Which pixels of an image are brighter than 0.5 or a given level.
if nargin < 2
    level = 0.5;
end
mask = imbinarize(im2gray(x), level);
end
