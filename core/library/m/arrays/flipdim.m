function y = flipdim(x, dim)
% Reverse the order of elements along a dimension.
y = flip(x, dim);
end
