function mask = bwareaopen(mask, least, varargin)
% Remove the regions of a mask that have fewer than a number of pixels.
[labels, count] = bwlabel(mask, varargin{:});
mask = m2c.gather([false; m2c.tally(labels, count) >= least], labels + 1);
end
