for n = [1 3]
    [v, s, c, lengths] = created_in_loop(n);
    fprintf('%d %d %g; ', size(v), sum(v), size(s.a), sum(s.a), size(c{2}), sum(c{2}));
    fprintf('%d %d;', size(c), size(c{1}));
    fprintf(' %d', lengths);
    fprintf('\n');
end
