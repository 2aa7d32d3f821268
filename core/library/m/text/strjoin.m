function text = strjoin(parts, delimiter)
% Join the texts of a cell, with a space or a delimiter between them.
if nargin < 2
    delimiter = ' ';
end
text = '';
for k = 1:numel(parts)
    if k > 1 && iscell(delimiter)
        text = [text, delimiter{k - 1}];
    elseif k > 1
        text = [text, sprintf(strrep(char(delimiter), '%', '%%'))];
    end
    text = [text, char(parts{k})];
end
end
