function n = strlength(x)
% The number of characters in a text, or in each text of a cell.
if iscell(x)
    n = cellfun(@numel, x);
else
    n = numel(char(x));
end
end
