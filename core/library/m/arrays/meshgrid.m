function [X, Y, Z] = meshgrid(x, y, z)
% Grid coordinates, with X running along the rows and Y down the columns.
if nargin < 2
    y = x;
    z = x;
end
if nargin < 3 && nargout < 3
    [Y, X] = ndgrid(y, x);
else
    [Y, X, Z] = ndgrid(y, x, z);
end
end
