function z = peaks(x, y)
% A surface with three peaks and three pits, on a grid of 49 or N points or at given coordinates.
if nargin == 0
    x = 49;
end
if nargin < 2
    if m2c.scalarform(x, 'peaks')
        x = linspace(-3, 3, x);
    end
    [x, y] = meshgrid(x);
end
bump = @(cx, cy) exp(-(x - cx) .^ 2 - (y - cy) .^ 2);
z = 3 * (1 - x) .^ 2 .* bump(0, -1) - 10 * (x / 5 - x .^ 3 - y .^ 5) .* bump(0, 0) - bump(-1, 0) / 3;
end
