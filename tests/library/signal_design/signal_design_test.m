v = [3 1 4 1 5 9 2 6];
two = 2;
three = 3;
p = [0.1 0.35 0.5 0.9];
r = signal_design(v, two, three, p);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
