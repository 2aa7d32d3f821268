function [y, first, group] = uniquetol(x, varargin)
% The elements that differ by more than a tolerance, relative to the largest magnitude.
reach = m2c.tolerance('uniquetol', x, varargin{:});
[sorted, order] = sort(x(:), 1);
starts = false(size(sorted));
leader = m2c.like(NaN, x);
for k = 1:numel(sorted)
    starts(k) = ~(sorted(k) == leader || sorted(k) - leader <= reach);
    if starts(k)
        leader = sorted(k);
    end
end
first = m2c.gather(order, m2c.find(starts));
group = zeros(size(sorted));
group(order) = cumsum(starts, 1);
y = m2c.orient(x(first), isrow(x));
end
