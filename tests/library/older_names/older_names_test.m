A = [4 -2 7 1; 3 9 -5 1; 8 0 2 6];
v = [3 1 4 1 5 9 2 6];
two = 2;
word = 'abb';
r = older_names(A, v, two, word);
for name = fieldnames(r)'
    value = r.(name{1});
    parts = double(value(:));
    parts(abs(parts) < 1e-12) = 0;
    fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %.12g', parts));
end
