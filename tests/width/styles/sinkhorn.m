function P = sinkhorn(C, a, b, smoothing)
%SINKHORN The entropic transport plan between the weights A and B, for the costs C.
K = exp(-C / smoothing);
u = ones(size(a));
for it = 1:200
    v = b ./ (K' * u);
    u = a ./ (K * v);
end
P = u .* K .* v';
end
