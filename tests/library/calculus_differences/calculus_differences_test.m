A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
B = [0.5 1.5 -2.25 3; 2 -1 0.25 4; -3.5 2.5 1 0.75];
v = [3 1 4 1 5 9 2 6];
c = [2.5; -1; 0; 7; 4];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
u = uint8([200 7 90 255 0]);
b = logical([1 0 1; 0 0 1]);
two = 2;
three = 3;
x = [0 1 2.5 3 5 6 8 8.5];
G = mod((1:5)' * (2:7) * 7, 11);
r = calculus_differences(A, B, v, c, T, u, b, two, three, x, G);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
