function [u, v] = optical_flow(A, B, levels) %#codegen
% Coarse-to-fine Lucas-Kanade flow between two grey frames.
A = double(A); B = double(B);
if levels > 1
    [u, v] = optical_flow(shrink(A), shrink(B), levels - 1);
    u = 2*kron(u, ones(2)); v = 2*kron(v, ones(2));
else
    u = zeros(size(A)); v = u;
end
[X, Y] = meshgrid(1:size(A, 2), 1:size(A, 1));
box = @(I) conv2(I, ones(5), 'same');
[Ix, Iy] = gradient(A);
a = box(Ix.^2) + 1; b = box(Ix.*Iy); c = box(Iy.^2) + 1;
det = a.*c - b.^2;
for pass = 1:3
    It = interp2(B, X + u, Y + v) - A;
    It(isnan(It)) = 0;
    p = box(Ix.*It); q = box(Iy.*It);
    u = u - (c.*p - b.*q) ./ det;
    v = v - (a.*q - b.*p) ./ det;
end
end

function S = shrink(I)
S = (I(1:2:end, 1:2:end) + I(2:2:end, 1:2:end) + I(1:2:end, 2:2:end) + I(2:2:end, 2:2:end)) / 4;
end
