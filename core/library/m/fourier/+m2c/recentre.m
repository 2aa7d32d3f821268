function x = recentre(x, extra, dim)
% Rotate X by half its length, rounded up when EXTRA is 1, along DIM or along every dimension.
if nargin > 2
    n = size(x, dim);
    x = m2c.take(x, dim, mod((0:n - 1) + floor((n + extra) / 2), n) + 1);
else
    for k = coder.unroll(1:ndims(x))
        n = size(x, k);
        x = m2c.take(x, k, mod((0:n - 1) + floor((n + extra) / 2), n) + 1);
    end
end
end
