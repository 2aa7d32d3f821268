function D = bwdist(mask)
% The Euclidean distance from each pixel to the nearest one that is set.
[rows, cols] = size(mask);
row = (1:rows)';
above = row - cummax(m2c.select(mask ~= 0, row, -Inf), 1);
below = cummin(m2c.select(mask ~= 0, row, Inf), 1, 'reverse') - row;
vertical = min(above, below) .^ 2;
squares = Inf(rows, cols);
for col = 1:cols
    squares = min(squares, vertical(:, col) + ((1:cols) - col) .^ 2);
end
D = single(sqrt(squares));
end
