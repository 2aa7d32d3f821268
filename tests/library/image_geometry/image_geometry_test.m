A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
two = 2;
I = uint8(mod((1:5)' * (3:8) * 23 + (1:6) .^ 2, 256));
ring = logical([0 1 1 1 0 1; 0 1 0 1 0 0; 0 1 1 1 0 1; 0 1 1 1 0 1]);
r = image_geometry(A, T, two, I, ring);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
