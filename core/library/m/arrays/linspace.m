function y = linspace(first, last, n)
% Evenly spaced points, 100 by default.
if nargin < 3
    n = 100;
end
steps = floor(double(n)) - 1;
k = 0:steps;
y = m2c.select(k == steps, last, m2c.select(k == 0, first, first + k .* (last - first) ./ steps));
end
