A = cos((1:40)' * (1:40) .^ 2) + 9 * eye(40);
b = sin(1:40)';
r = loop_invariants(A, b, 4, 0);
for name = fieldnames(r)'
    value = r.(name{1});
    weights = 1 + mod(1:numel(value), 7);
    total = weights * double(value(:));
    fprintf('%s: %s %.10g %.10g\n', name{1}, mat2str(size(value)), real(total), imag(total));
end
