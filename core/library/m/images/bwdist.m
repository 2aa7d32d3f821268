function D = bwdist(mask)
% The Euclidean distance from each pixel to the nearest one that is set.
[rows, cols] = size(mask);
row = (1:rows)';
above = row - cummax(m2c.select(mask ~= 0, row, -Inf), 1);
below = cummin(m2c.select(mask ~= 0, row, Inf), 1, 'reverse') - row;
vertical = min(above, below) .^ 2;
D = single(sqrt(m2c.perelement(@(at, col) nearest(vertical, at, col), row + (0:cols - 1) * rows, 1:cols)));
end

function squares = nearest(vertical, at, col)
% Look ever further to both sides, until no column there can hold a nearer pixel.
[rows, cols] = size(vertical);
squares = m2c.gather(vertical, at);
reach = 1;
while reach < cols && any(squares(:) > reach ^ 2)
    left = m2c.gather(vertical, at - rows * min(reach, col - 1));
    right = m2c.gather(vertical, at + rows * min(reach, cols - col));
    squares = min(squares, min(left, right) + reach ^ 2);
    reach = reach + 1;
end
end
