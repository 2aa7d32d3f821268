for count = 1:3
    [levels, moved] = items_chosen_at_run_time(1:count + 4, count);
    fprintf('%d ', levels, moved);
    fprintf('\n');
end
