for t = 0:3
    [a, b, s, counts, each, deep] = output_classes(1:3 + t, t);
    for value = {a, b, s.field, s.items{1}, counts, each, deep}
        fprintf('%s %.9g\n', class(value{1}), sum(double(value{1})));
    end
end
