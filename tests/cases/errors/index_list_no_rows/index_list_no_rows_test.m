fprintf('%d\n', numel(index_list_no_rows(ones(2, 3), [3 1 2 2])));
fprintf('%d\n', numel(index_list_no_rows(ones(0, 3), [3 1 4 2])));
