function x = mirrored(x, dims)
% The conjugate of the opposite frequencies along DIMS. The spectrum of real data equals it.
for dim = coder.unroll(dims)
    n = size(x, dim);
    x = m2c.take(x, dim, mod(n:-1:1, n) + 1);
end
x = conj(x);
end
