A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
B = [0.5 1.5 -2.25 3; 2 -1 0.25 4; -3.5 2.5 1 0.75];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
u = uint8([200 7 90 255 0]);
two = 2;
p = [0.1 0.35 0.5 0.9];
I = uint8(mod((1:5)' * (3:8) * 23 + (1:6) .^ 2, 256));
r = image_measures(A, B, T, u, two, p, I);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
