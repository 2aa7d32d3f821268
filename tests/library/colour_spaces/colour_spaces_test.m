A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
B = [0.5 1.5 -2.25 3; 2 -1 0.25 4; -3.5 2.5 1 0.75];
v = [3 1 4 1 5 9 2 6];
u = uint8([200 7 90 255 0]);
b = logical([1 0 1; 0 0 1]);
two = 2;
three = 3;
I = uint8(reshape(mod(37 * (1:36) .^ 2, 256), 3, 4, 3));
raw = uint8(mod((1:6)' * (3:8) * 23, 256));
r = colour_spaces(A, B, v, u, b, two, three, I, raw);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
