function a = polyarea(x, y, varargin)
% The area of a polygon.
dim = m2c.dimension(x, varargin, 1);
a = abs(sum((circshift(x, -1, dim) - x) .* (circshift(y, -1, dim) + y), dim)) / 2;
end
