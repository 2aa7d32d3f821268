for k = 1:3
    [fields, cells] = one_value_many_items(1:k + 2, k);
    fprintf('%d ', fields, cells);
    fprintf('\n');
end
