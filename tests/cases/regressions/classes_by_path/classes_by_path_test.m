for trips = [0 3]
    r = classes_by_path([3 1 4 1 5], trips > 0, trips);
    for name = fieldnames(r)'
        value = r.(name{1});
        fprintf('%s: %s%s\n', name{1}, class(value), sprintf(' %.12g', [numel(value), double(value)]));
    end
end
