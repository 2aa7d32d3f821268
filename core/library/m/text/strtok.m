function [token, rest] = strtok(text, delimiters)
% The first word of a text, and what follows it.
if isstring(text)
    text = char(text);
end
if nargin < 2
    gap = isspace(text);
else
    gap = ismember(text, char(delimiters));
end
first = min([numel(text) + 1; m2c.find(~gap)]);
stop = min([numel(text) + 1; m2c.find(m2c.row(gap) & (1:numel(text)) > first)]);
token = text(first:stop - 1);
rest = text(stop:end);
end
