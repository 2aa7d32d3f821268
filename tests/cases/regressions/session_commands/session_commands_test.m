r = session_commands([3 1 4 1 5], 3, false);
for name = fieldnames(r)'
    fprintf('%s:%s\n', name{1}, sprintf(' %d', r.(name{1})));
end
