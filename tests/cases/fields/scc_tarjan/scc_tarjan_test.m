[c,s]=scc_tarjan([1 2 3 3 4 5 6],[2 3 1 4 5 4 6]);
fprintf('%d ', c{:}); fprintf('\n');
