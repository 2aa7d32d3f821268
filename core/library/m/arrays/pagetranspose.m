function y = pagetranspose(x)
% Transpose each page of an array.
y = permute(x, [2, 1, 3:ndims(x)]);
end
