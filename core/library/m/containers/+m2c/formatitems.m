function text = formatitems(format, c)
% sprintf(format, c{:}) for a format with one conversion and a cell array of run-time size.
text = '';
if isempty(c)
    text = sprintf(char(format));
end
for k = 1:numel(c)
    piece = sprintf(char(format), c{k});
    text(1, end + 1:end + numel(piece)) = piece;
end
end
