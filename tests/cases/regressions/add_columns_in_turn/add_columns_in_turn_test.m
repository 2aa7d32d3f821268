for n = [3 7]
    fprintf('%d\n', add_columns_in_turn(reshape(1:n * n, n, n), 1:n));
end
