v = [3 -4 12];
two = 2;
three = 3;
x = [3 1 4 1 5 9 2 6];
z = [1+2i, -3+0.5i, 0.25-1i, 2+0i, 1i];
r = linalg_special(v, two, three, x, z);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(abs(imag(parts)) >= 1e-12), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
