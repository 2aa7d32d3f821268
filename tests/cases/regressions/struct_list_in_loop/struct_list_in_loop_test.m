for x = {[4 9 2 7], [20 1 5 5 3]}
    [few, many] = struct_list_in_loop(x{1});
    fprintf('%d ', few, many);
    fprintf('\n');
end
