[r, none] = struct_blanks([3 1 4 1 5], 4);
fprintf('%d %s\n', numel(none), strjoin(fieldnames(none)', ' '));
for name = fieldnames(r)'
    fprintf('%s:%s\n', name{1}, sprintf(' %d', r.(name{1})));
end
