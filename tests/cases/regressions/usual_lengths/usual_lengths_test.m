for n = 2:3
    r = usual_lengths([3; 1; 3; (1:n)'], reshape(1:4 * n ^ 2, n, 4, n), n);
    for name = fieldnames(r)'
        value = r.(name{1});
        fprintf('%s: %s %s%s\n', name{1}, class(value), mat2str(size(value)), sprintf(' %g', value(value ~= 0)));
    end
end
