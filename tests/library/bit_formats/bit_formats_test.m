v = [3 1 4 1 5 9 2 6];
c = [2.5; -1; 0; 7; 4];
k = int8([100 -7 90; 50 3 -128]);
u = uint8([200 7 90 255 0]);
s = single([1.5 -2 3.25; 4 0.5 -6]);
b = logical([1 0 1; 0 0 1]);
two = 2;
three = 3;
w = uint32([1 305419896 4294967295]);
r = bit_formats(v, c, k, u, s, b, two, three, w);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
