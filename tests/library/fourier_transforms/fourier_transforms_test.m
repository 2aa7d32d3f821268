T = [1 2 0; 3 -1 4; 2 2 5; -1 0 3; 4 1 1];
Z = [2+1i, -1, 3i; 1-2i, 4, 1; 0.5, 2i, -3+1i];
c = [2; -1; 4];
s = single([4 1 -2; 1 3 0.5; 2 -1 5]);
P = reshape(mod(7 * (1:36) .^ 2, 23) - 9, 3, 3, 4);
e = zeros(0, 3);
two = 2;
three = 3;
k = int8([100 -7 90; 50 3 -128]);
x = [3 1 4 1 5 9 2 6];
y = cos((1:131) .^ 2);
z = [1+2i, -3+0.5i, 0.25-1i, 2+0i, 1i];
r = fourier_transforms(T, Z, c, s, P, e, two, three, k, x, y, z);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(abs(imag(parts)) >= 1e-12), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
