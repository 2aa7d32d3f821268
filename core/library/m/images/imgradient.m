function [magnitude, direction] = imgradient(x, varargin)
% The magnitude and the direction in degrees of an image's gradient.
if nargin == 2 && ~m2c.istext(varargin{1})
    [gx, gy] = deal(x, varargin{1});
else
    [gx, gy] = imgradientxy(x, varargin{:});
end
magnitude = hypot(gx, gy);
direction = atan2d(-gy, gx);
end
