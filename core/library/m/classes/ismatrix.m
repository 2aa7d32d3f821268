function tf = ismatrix(x)
% Whether an array has two dimensions.
tf = true;
for k = coder.unroll(3:ndims(x))
    tf = tf && size(x, k) == 1;
end
end
