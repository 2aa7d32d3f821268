function y = imadjust(x, varargin)
% Map a range of levels to another with a gamma; by default, saturate 1% at each end.
if nargin == 1
    varargin = {stretchlim(x)};
end
from = planes(m2c.argument(varargin, 1, [0, 1]));
to = planes(m2c.argument(varargin, 2, [0, 1]));
level = clip((im2double(x) - from(1, 1, :)) ./ diff(from, 1, 1), 0, 1);
level = level .^ m2c.lay(m2c.argument(varargin, 3, 1), x, 3);
y = m2c.imagecast(to(1, 1, :) + level .* diff(to, 1, 1), class(x));
end

function limits = planes(limits)
limits = reshape(limits, 2, 1, numel(limits) / 2);
end
