for k = 0:2
    [y, t] = empty_inner_loop_stride(1:5 + k, 1:k);
    fprintf('%d ', y, t);
    fprintf('\n');
end
