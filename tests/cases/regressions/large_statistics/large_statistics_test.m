x = mod((1:2 ^ 19)' .^ 2, 10007);
X = sin((1:1500)' .^ 2 * (1:4));
r = large_statistics(x, X);
for name = fieldnames(r)'
    value = r.(name{1});
    weights = 1 + mod(1:numel(value), 7);
    total = weights * double(value(:));
    fprintf('%s: %s %.10g %.10g\n', name{1}, mat2str(size(value)), real(total), imag(total));
end
