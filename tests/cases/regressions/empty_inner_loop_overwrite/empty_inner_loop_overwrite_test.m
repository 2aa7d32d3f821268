for k = 0:2
    fprintf('%d ', empty_inner_loop_overwrite(4, k));
    fprintf('\n');
end
