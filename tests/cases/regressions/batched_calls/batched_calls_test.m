x = sin((1:600)' .^ 2 * (1:7));
A = cos(reshape(1:40 * 36 * 6, 40, 36, 6) .^ 2);
B = sin(reshape(1:36 * 33 * 6, 36, 33, 6) .^ 2);
r = batched_calls(x, A, B, 5, 0);
for name = fieldnames(r)'
    value = r.(name{1});
    weights = 1 + mod(1:numel(value), 7);
    total = weights * double(value(:));
    fprintf('%s: %s %.10g %.10g\n', name{1}, mat2str(size(value)), real(total), imag(total));
end
