for n = [3 2 1]
    for t = [1 5]
        x = [2; 6; 4];
        r = lost_orientation(x(1:n), t);
        for name = fieldnames(r)'
            value = r.(name{1});
            fprintf('%s %dx%d%s; ', name{1}, size(value), sprintf(' %g', value, 0));
        end
        fprintf('\n');
    end
end
