A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
two = 2;
G = mod((1:5)' * (2:7) * 7, 11);
x = [1 1.5 3.25 5.9 6 7];
y = [1 4.5 2.75 3.1 5 2];
r = interpolate_grids(A, T, two, G, x, y);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
