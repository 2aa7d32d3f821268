function [R, n] = harris(I)
%HARRIS The corner response of a grey image, and the number of strong corners.
s = [1 0 -1; 2 0 -2; 1 0 -1] / 8;
Ix = conv2(I, s, 'same');
Iy = conv2(I, s', 'same');
g = exp(-(-3:3).^2 / 4);
g = g / sum(g);
A = conv2(g, g, Ix.^2, 'same');
B = conv2(g, g, Iy.^2, 'same');
C = conv2(g, g, Ix .* Iy, 'same');
R = A .* B - C.^2 - 0.04 * (A + B).^2;
R(R < 0.01 * max(R(:))) = 0;
n = nnz(R);
end
