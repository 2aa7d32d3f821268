function [pieces, dim, n] = trapezoids(varargin)
% The area over each interval, for the arguments (Y), (X, Y), (Y, DIM) or (X, Y, DIM).
if nargin == 1 || (nargin == 2 && m2c.known(numel(varargin{2}) == 1))
    varargin = [{1}, varargin];
end
x = varargin{1};
y = m2c.summable(varargin{2});
if numel(varargin) == 2
    [y, dim] = m2c.defaultdim(y);
else
    dim = m2c.dimension(y, varargin, 3);
end
n = size(y, dim);
if m2c.known(numel(x) == 1)
    width = x;
elseif isvector(x)
    width = m2c.lay(diff(m2c.positions(x, n), 1, 1), y, dim);
else
    width = diff(x, 1, dim);
end
pieces = width .* (m2c.take(y, dim, 1:n - 1) + m2c.take(y, dim, 2:n)) / 2;
end
