X = sin((1:50)' .^ 2 * (1:3));
w = cos(1:50);
r = masked_expansion(X, w);
for name = fieldnames(r)'
    value = r.(name{1});
    weights = 1 + mod(1:numel(value), 7);
    total = weights * double(value(:));
    fprintf('%s: %s %.10g %.10g\n', name{1}, mat2str(size(value)), real(total), imag(total));
end
