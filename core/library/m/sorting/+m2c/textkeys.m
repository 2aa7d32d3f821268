function keys = textkeys(words)
% A row of character codes for each text in a cell, padded with zeros so that the rows sort as the texts do.
if ~all(cellfun(@ischar, words))
    error('A cell array must hold only text to be sorted or compared.');
end
keys = zeros(numel(words), max([1; cellfun(@numel, words(:))]));
for k = 1:numel(words)
    keys(k, 1:numel(words{k})) = double(words{k});
end
end
