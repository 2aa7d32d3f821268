v = [3 1 4 1 5 9 2 6];
s = single([1.5 -2 3.25; 4 0.5 -6]);
two = 2;
three = 3;
many = 20000;
r = random_numbers(v, s, two, three, many);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
