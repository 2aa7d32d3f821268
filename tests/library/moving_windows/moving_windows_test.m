A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
v = [3 1 4 1 5 9 2 6];
c = [2.5; -1; 0; 7; 4];
N = [1 NaN 3; 4 5 NaN; NaN 8 -2; 2 6 7];
n = [NaN 2 7 NaN -1 4 NaN];
u = uint8([200 7 90 255 0]);
two = 2;
three = 3;
r = moving_windows(A, v, c, N, n, u, two, three);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
