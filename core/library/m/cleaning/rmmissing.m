function [y, removed] = rmmissing(x, varargin)
% Remove the elements of a vector, or the rows or columns of a matrix, that hold NaN.
dim = m2c.dimension(x, varargin, 1);
removed = any(isnan(x), 3 - dim);
y = m2c.take(x, dim, m2c.find(~removed));
end
