x = mod((1:700) .^ 2 * 7, 17) - 5;
A = mod((1:37)' .^ 2 * 3 + (1:37)' .* (1:45), 23) - 9;
links = 1 + mod([(1:900)' .^ 2, (1:900)' * 5], 41);
r = everyday_loops(x, A, links);
for name = fieldnames(r)'
    v = double(r.(name{1}));
    fprintf('%s %dx%d: %.10g %.10g\n', name{1}, size(v), sum(v(:)), sum(v(:) .* mod((1:numel(v))', 13)));
end
