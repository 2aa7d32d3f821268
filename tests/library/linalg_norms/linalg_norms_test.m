A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6; 1 5 3 -4];
S = [6 1 2; 1 5 -1; 2 -1 4];
T = [1 2 0; 3 -1 4; 2 2 5; -1 0 3; 4 1 1];
W = [1 4 2 -3; 2 -1 6 5];
Z = [2+1i, -1, 3i; 1-2i, 4, 1; 0.5, 2i, -3+1i];
H = [4, 1-2i, 0.5i; 1+2i, 6, 1; -0.5i, 1, 3];
c = [2; -1; 4];
v = [3 -4 12];
P = reshape(mod(7 * (1:36) .^ 2, 23) - 9, 3, 3, 4);
o = [];
n = [1 NaN 3];
two = 2;
three = 3;
y = cos((1:131) .^ 2);
z = [1+2i, -3+0.5i, 0.25-1i, 2+0i, 1i];
J = [0 1 2; 1 0 3; 2 3 0.5];
r = linalg_norms(A, S, T, W, Z, H, c, v, P, o, n, two, three, y, z, J);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(abs(imag(parts)) >= 1e-12), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
