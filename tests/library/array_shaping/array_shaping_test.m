A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
v = [3 1 4 1 5 9 2 6];
c = [2.5; -1; 0; 7; 4];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
k = int8([100 -7 90; 50 3 -128]);
z = [1+2i, -3+0.5i, 0.25-1i, 2+0i];
e = zeros(0, 3);
two = 2;
three = 3;
r = array_shaping(A, v, c, T, k, z, e, two, three);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
