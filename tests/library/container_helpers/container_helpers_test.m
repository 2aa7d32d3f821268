A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
v = [3 1 4 1 5 9 2 6];
c = [2.5; -1; 0; 7; 4];
b = logical([1 0 1; 0 0 1]);
two = 2;
three = 3;
r = container_helpers(A, v, c, b, two, three);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
