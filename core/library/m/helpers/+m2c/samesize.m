function tf = samesize(a, b)
% Whether two arrays have the same size.
tf = true;
for k = coder.unroll(1:m2c.max(ndims(a), ndims(b)))
    tf = tf && size(a, k) == size(b, k);
end
end
