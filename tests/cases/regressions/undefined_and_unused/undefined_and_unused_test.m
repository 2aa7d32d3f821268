for n = [0 2]
    [y, best] = undefined_and_unused(1:100000, n);
    fprintf('%.6g\n', sum(y), sum(best));
end
