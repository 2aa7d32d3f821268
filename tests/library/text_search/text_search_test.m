v = [3 1 4 1 5 9 2 6];
three = 3;
t = 'The Cat sat, 3 cats SAT';
padded = sprintf('  \tword  ');
r = text_search(v, three, t, padded);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    if any(imag(parts)), parts = [real(parts); imag(parts)]; end
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
