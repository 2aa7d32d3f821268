function [bin, t] = locate(points, x)
% The interval of the rising POINTS that holds each X, the outer ones extended, and the fraction of the way through it.
bin = m2c.min(m2c.max(m2c.lookup(points, x, false), 1), numel(points) - 1);
left = m2c.gather(points, bin);
t = (x - left) ./ (m2c.gather(points, bin + 1) - left);
end
