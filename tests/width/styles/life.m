function cells = life(cells, generations)
%LIFE Conway's game on a torus.
[m, n] = size(cells);
up = [m, 1:m-1]; down = [2:m, 1];
left = [n, 1:n-1]; right = [2:n, 1];
for g = 1:generations
    around = cells(up, :) + cells(down, :) + cells(:, left) + cells(:, right) ...
        + cells(up, left) + cells(up, right) + cells(down, left) + cells(down, right);
    cells = around == 3 | (cells & around == 2);
end
end
