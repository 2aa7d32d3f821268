for n = [1 4]
    for flag = [false true]
        r = built_in_parts(n, flag);
        for name = fieldnames(r)'
            fprintf('%s %dx%d:%s\n', name{1}, size(r.(name{1})), sprintf(' %g', r.(name{1})));
        end
    end
end
