A = mod((1:1003)' .^ 2 * (1:1001), 101);
P = mod((1:400001)' .^ 2 * [1 2 5], 1009);
% The second width is not the one that the usual version is made for.
for w = [5 4]
    r = large_loops(A, P, w);
    for name = fieldnames(r)'
        value = r.(name{1});
        weights = 1 + mod(1:numel(value), 7);
        total = weights * double(value(:));
        fprintf('%s: %s %.10g\n', name{1}, mat2str(size(value)), total);
    end
end
