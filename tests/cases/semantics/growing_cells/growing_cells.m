function [neighbours, words, mixed, nested] = growing_cells(edges, n, text)
% Cell arrays whose size is known only at run time.
neighbours = cell(1, n);
for e = 1:size(edges, 1)
    neighbours{edges(e, 1)}(end + 1) = edges(e, 2);
    neighbours{edges(e, 2)} = [neighbours{edges(e, 2)}, edges(e, 1)];
end
fprintf('%d ', cellfun(@numel, neighbours), cellfun('isempty', neighbours), [neighbours{:}]);
fprintf('\n');

words = {};
rest = text;
while ~isempty(rest)
    [word, rest] = strtok(rest);
    if ~any(strcmp(words, word))
        words{end + 1} = word;
    end
end
words(2) = [];
words = [words(end:-1:1), {'last'}]';
for k = 1:numel(words)
    fprintf('%s|', upper(words{k}));
end
fprintf(' %d %d\n', isequal(words, words), isequal(words, flipud(words)));

mixed = cell(n, 2);
for k = 1:2:n
    mixed{k, 1} = magic(3) * k;
    mixed{k, 2} = single(k);
end
stack = cat(3, mixed{1:2:end, 1});
fprintf('%d ', size(stack), sum(stack(:)), size(vertcat(mixed{:, 1})));
fprintf('%s\n', class(mixed{3, 2}));

nested = cell(1, n - 3);
for k = 1:n - 3
    for j = 2:k
        nested{k}{end + 1} = struct('at', [k, j], 'name', text(1:j));
    end
end
squares = arrayfun(@(k) (1:k) .^ 2, 1:n, 'UniformOutput', false);
fprintf('%d ', cell2mat(squares(2:3)), nested{end}{end}.at, isempty(nested{1}));
fprintf('\n');

parts = halves(1:n);
parts{n - 4} = 'text';
fprintf('%d ', cellfun(@ischar, parts), cellfun(@numel, parts));
fprintf('<%s>', words{:});
fprintf('\n');
end

function parts = halves(x)
parts = {x};
if numel(x) > 1
    parts = [parts, halves(x(1:floor(end / 2)))];
end
end
