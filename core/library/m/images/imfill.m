function mask = imfill(mask, what)
% Fill the 'holes' of a mask.
if ~strcmpi(what, 'holes') || ~islogical(mask)
    error('imfill supports a logical image with ''holes''.');
end
% The background that touches the frame is the first region.
regions = bwlabel(~padarray(mask, [1, 1]), 4);
mask = regions(2:end - 1, 2:end - 1) ~= 1;
end
