A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
v = [3 1 4 1 5 9 2 6];
c = [2.5; -1; 0; 7; 4];
N = [1 NaN 3; 4 5 NaN; NaN 8 -2; 2 6 7];
n = [NaN 2 7 NaN -1 4 NaN];
T = reshape(mod(7 * (1:24), 11) - 3, 2, 3, 4);
k = int8([100 -7 90; 50 3 -128]);
z = [1+2i, -3+0.5i, 0.25-1i, 2+0i];
e = zeros(0, 3);
b = logical([1 0 1; 0 0 1]);
two = 2;
direction = 'descend';
R = [2 1 5; 1 9 3; 2 1 4; 1 2 3; 2 0 9];
r = sort_orders(A, v, c, N, n, T, k, z, e, b, two, direction, R);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
