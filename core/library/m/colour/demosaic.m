function rgb = demosaic(raw, pattern)
% A colour image from a Bayer mosaic such as 'rggb', by gradient-corrected linear interpolation.
m2c.flags('demosaic', {'rggb', 'bggr', 'grbg', 'gbrg'}, pattern);
[rows, cols] = size(raw);
% Mirroring about the edge pixel keeps each colour on its own sites.
mirrored = @(n) n - abs(n - 1 - abs(-2:n + 1));
padded = double(raw(mirrored(rows), mirrored(cols)));
centre = double(raw);
across = @(taps) conv2(padded(3:end - 2, :), taps, 'valid');
down = @(taps) conv2(padded(:, 3:end - 2), taps', 'valid');
corners = conv2(padded(2:end - 1, 2:end - 1), [1, 0, 1; 0, 0, 0; 1, 0, 1], 'valid');
green = (across([-1, 2, 2, 2, -1]) + down([-1, 2, 2, 2, -1])) / 8;
inRow = (across([-1, 4, 5, 4, -1]) + down([0.5, 0, 0, 0, 0.5]) - corners) / 8;
inColumn = (down([-1, 4, 5, 4, -1]) + across([0.5, 0, 0, 0, 0.5]) - corners) / 8;
diagonal = (across([-1.5, 0, 3, 0, -1.5]) + down([-1.5, 0, 3, 0, -1.5]) + 2 * corners) / 8;
red = sum((0:3) .* (m2c.word(pattern) == 'r'));
redRow = mod((0:rows - 1)', 2) == floor(red / 2);
redColumn = mod(0:cols - 1, 2) == mod(red, 2);
channel = @(row, column) m2c.select(row, m2c.select(column, centre, inRow), m2c.select(column, inColumn, diagonal));
green = m2c.select(redRow == redColumn, green, centre);
rgb = m2c.like(cat(3, channel(redRow, redColumn), green, channel(~redRow, ~redColumn)), raw);
end
