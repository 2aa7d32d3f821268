[neighbours, words, mixed, nested] = growing_cells([1 2; 2 3; 5 1; 1 3], 6, 'to be or not to be');
fprintf('%d ', neighbours{1}, size(neighbours{4}), size(words), size(mixed), mixed{5, 2}, numel(nested{3}));
fprintf('%s %s\n', words{1}, nested{3}{2}.name);
