function C = convn(A, K, shape)
% Convolve two arrays of any number of dimensions; 'full', 'same' or 'valid'.
if nargin < 3
    shape = 'full';
end
rank = max(ndims(A), ndims(K));
if rank == 2
    C = conv2(A, K, shape);
    return
end
A = m2c.cast(A, m2c.floatclass(A, K));
sz = zeros(1, rank);
for dim = coder.unroll(1:rank)
    [first, sz(dim)] = m2c.convspan('convn', size(A, dim), size(K, dim), shape);
    A = m2c.window(A, dim, first - size(K, dim) + (1:sz(dim) + size(K, dim) - 1), 0);
end
C = zeros(sz, 'like', A);
[tap, subscripts] = deal(cell(1, rank));
for k = 1:numel(K)
    [tap{:}] = ind2sub(size(K), k);
    for dim = coder.unroll(1:rank)
        subscripts{dim} = size(K, dim) - tap{dim} + (1:sz(dim));
    end
    C = C + m2c.like(K(k), A) * A(subscripts{:});
end
end
