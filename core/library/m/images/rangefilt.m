function y = rangefilt(x, mask)
% The range of values over a 3-by-3 or given neighbourhood.
if nargin < 2
    mask = ones(3);
end
y = imdilate(x, rot90(mask, 2)) - imerode(x, mask);
end
