[y, w] = long_chains(0:30);
fprintf('%d ', y);
fprintf('\n');
fprintf('%d ', w);
fprintf('\n');
