function c = cross(a, b, dim)
% The vector product, along a dimension of length 3.
if nargin < 3 && m2c.known(numel(a) == 3 && numel(b) == 3)
    c = [a(2) * b(3) - a(3) * b(2), a(3) * b(1) - a(1) * b(3), a(1) * b(2) - a(2) * b(1)];
    if m2c.samesize(a, b)
        c = reshape(c, size(a));
    end
    return
end
if numel(a) == 3 && numel(b) == 3 && ~m2c.samesize(a, b)
    a = m2c.row(a);
    b = m2c.row(b);
end
if nargin < 3
    [~, dim] = m2c.extreme('max', double(size(a) == 3), 2);
end
if size(a, dim) ~= 3 || ~m2c.samesize(a, b)
    error('cross needs arrays of the same size, with length 3 in the dimension of the product.');
end
c = m2c.take(a, dim, [2, 3, 1]) .* m2c.take(b, dim, [3, 1, 2]) ...
    - m2c.take(a, dim, [3, 1, 2]) .* m2c.take(b, dim, [2, 3, 1]);
end
