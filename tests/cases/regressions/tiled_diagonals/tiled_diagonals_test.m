r = tiled_diagonals(mod((1:70)' .^ 2 * (1:97), 101));
for name = fieldnames(r)'
    value = r.(name{1});
    weights = 1 + mod(1:numel(value), 7);
    total = weights * double(value(:));
    fprintf('%s: %s %.10g %.10g\n', name{1}, mat2str(size(value)), real(total), imag(total));
end
