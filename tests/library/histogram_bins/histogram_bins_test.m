A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
v = [3 1 4 1 5 9 2 6];
n = [NaN 2 7 NaN -1 4 NaN];
o = [];
three = 3;
q = [2 3 5 7 11 13 17 19 23 29];
r = histogram_bins(A, v, n, o, three, q);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
