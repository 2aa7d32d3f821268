function time_each(programs, repeats)
% Print each program's name, its best time in seconds, and its result. PROGRAMS is a struct of functions.
for name = fieldnames(programs)'
    program = programs.(name{1});
    best = Inf;
    for k = 1:repeats
        started = tic;
        result = program();
        best = min(best, toc(started));
    end
    fprintf('%s %.6f %.12g\n', name{1}, best, result);
end
end
