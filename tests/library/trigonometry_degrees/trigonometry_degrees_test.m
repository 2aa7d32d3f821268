A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
B = [0.5 1.5 -2.25 3; 2 -1 0.25 4; -3.5 2.5 1 0.75];
v = [3 1 4 1 5 9 2 6];
s = single([1.5 -2 3.25; 4 0.5 -6]);
two = 2;
three = 3;
p = [0.1 0.35 0.5 0.9];
d = [0 30 90 135 180 -270 400 3600];
r = trigonometry_degrees(A, B, v, s, two, three, p, d);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
