x = 0.1 + sin((1:2 ^ 17 + 77)' .^ 2);
mask = reshape(x(1:1200), 30, 40) > 1.099;
r = long_signals(x, mask);
for name = fieldnames(r)'
    value = r.(name{1});
    weights = 1 + mod(1:numel(value), 7);
    total = weights * double(value(:));
    fprintf('%s: %s %.10g %.10g\n', name{1}, mat2str(size(value)), real(total), imag(total));
end
