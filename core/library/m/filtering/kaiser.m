function w = kaiser(n, shape)
% The Kaiser window.
if nargin < 2
    shape = 0.5;
end
w = besseli(0, shape * sqrt(1 - m2c.windowaxis(n) .^ 2)) / besseli(0, shape);
end
