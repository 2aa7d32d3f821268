A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
B = [0.5 1.5 -2.25 3; 2 -1 0.25 4; -3.5 2.5 1 0.75];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
k = int8([100 -7 90; 50 3 -128]);
s = single([1.5 -2 3.25; 4 0.5 -6]);
two = 2;
three = 3;
p = [0.1 0.35 0.5 0.9];
I = uint8(mod((1:5)' * (3:8) * 23 + (1:6) .^ 2, 256));
r = image_filters(A, B, T, k, s, two, three, p, I);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
