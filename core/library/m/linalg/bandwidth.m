function [below, above] = bandwidth(A, side)
% How far the nonzero elements reach below and above the diagonal, or on the 'lower' or 'upper' side alone.
reach = ((1:size(A, 2)) - (1:size(A, 1))') .* (A ~= 0);
below = m2c.largest(m2c.max(-reach(:), 0), 1) + 0;
above = m2c.largest(m2c.max(reach(:), 0), 1) + 0;
if nargin > 1 && strcmpi(side, 'upper')
    below = above;
elseif nargin > 1 && ~strcmpi(side, 'lower')
    m2c.badoption('bandwidth', side);
end
end
