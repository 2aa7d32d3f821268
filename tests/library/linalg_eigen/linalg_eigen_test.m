A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6; 1 5 3 -4];
S = [6 1 2; 1 5 -1; 2 -1 4];
Z = [2+1i, -1, 3i; 1-2i, 4, 1; 0.5, 2i, -3+1i];
H = [4, 1-2i, 0.5i; 1+2i, 6, 1; -0.5i, 1, 3];
s = single([4 1 -2; 1 3 0.5; 2 -1 5]);
B = mod((1:12)' * (3:14) .^ 2 + (1:12)' .^ 3, 17) + 20 * eye(12);
o = [];
two = 2;
J = [0 1 2; 1 0 3; 2 3 0.5];
r = linalg_eigen(A, S, Z, H, s, B, o, two, J);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(abs(imag(parts)) >= 1e-12), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
