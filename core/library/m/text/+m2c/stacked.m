function text = stacked(text, line)
% TEXT with LINE as a new last row, the shorter of them padded with spaces.
width = max(size(text, 2), numel(line));
text = [m2c.window(text, 2, 1:width, 32); m2c.window(m2c.row(line), 2, 1:width, 32)];
end
