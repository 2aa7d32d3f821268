A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6; 1 5 3 -4];
S = [6 1 2; 1 5 -1; 2 -1 4];
T = [1 2 0; 3 -1 4; 2 2 5; -1 0 3; 4 1 1];
W = [1 4 2 -3; 2 -1 6 5];
D = [1 2 3; 2 4 6; 1 0 1; 3 2 5];
Z = [2+1i, -1, 3i; 1-2i, 4, 1; 0.5, 2i, -3+1i];
H = [4, 1-2i, 0.5i; 1+2i, 6, 1; -0.5i, 1, 3];
b = [1; -2; 3; 5];
c = [2; -1; 4];
v = [3 -4 12];
s = single([4 1 -2; 1 3 0.5; 2 -1 5]);
B = mod((1:12)' * (3:14) .^ 2 + (1:12)' .^ 3, 17) + 20 * eye(12);
e = zeros(0, 3);
o = [];
two = 2;
three = 3;
k = int8([100 -7 90; 50 3 -128]);
r = linalg_solve(A, S, T, W, D, Z, H, b, c, v, s, B, e, o, two, three, k);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(abs(imag(parts)) >= 1e-12), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
