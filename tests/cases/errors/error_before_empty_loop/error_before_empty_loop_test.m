fprintf('%d\n', numel(error_before_empty_loop(ones(3, 4), [1 2 3])));
fprintf('%d\n', numel(error_before_empty_loop(ones(3, 0), [1 0 3])));
