function y = flip(x, varargin)
% Reverse the order of elements along a dimension.
dim = m2c.dimension(x, varargin, 1);
y = m2c.take(x, dim, size(x, dim):-1:1);
end
