S = [6 1 2; 1 5 -1; 2 -1 4];
H = [4, 1-2i, 0.5i; 1+2i, 6, 1; -0.5i, 1, 3];
c = [2; -1; 4];
B = mod((1:12)' * (3:14) .^ 2 + (1:12)' .^ 3, 17) + 20 * eye(12);
r = linalg_iterative(S, H, c, B);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(abs(imag(parts)) >= 1e-12), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
