function limits = stretchlim(x, tolerance)
% The levels, one column for each plane, beyond which 1% or a given share of the pixels lie.
if nargin < 2
    tolerance = 0.01;
end
if numel(tolerance) == 1
    tolerance = [tolerance, 1 - tolerance];
end
n = m2c.select(isa(x, 'uint8'), 256, 65536);
limits = zeros(2, size(x, 3));
for plane = 1:size(x, 3)
    share = cumsum(imhist(x(:, :, plane), n)) / (size(x, 1) * size(x, 2));
    found = [sum(share <= tolerance(1)); sum(share < tolerance(2))] / (n - 1);
    limits(:, plane) = m2c.select(found(1) == found(2), [0; 1], found);
end
end
