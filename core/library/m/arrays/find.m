function [index, col, values] = find(x, limit, direction)
% The positions of the elements that are not zero.
fromEnd = nargin > 2 && strcmpi(direction, 'last');
if nargin > 2 && ~fromEnd && ~strcmpi(direction, 'first')
    m2c.badoption('find', direction);
end
if nargin == 1
    index = m2c.find(x);
elseif m2c.known(limit == 1)
    % One position is a reduction, which needs no list of them all.
    index = outermost(x(:) ~= 0, fromEnd);
else
    index = m2c.find(x);
    count = m2c.min(double(limit), numel(index));
    index = index((1:count) + fromEnd * (numel(index) - count));
end
index = m2c.orient(index, isrow(x));
blank = numel(x) == 1 || m2c.isnull(x);
if nargout > 2
    values = m2c.blank(m2c.gather(x, index), blank);
end
if nargout > 1
    [index, col] = ind2sub(size(x), index);
    col = m2c.blank(col, blank);
end
index = m2c.blank(index, blank);
end

function index = outermost(mask, fromEnd)
if fromEnd
    mask = mask(end:-1:1, :);
end
[hit, place] = m2c.extreme('max', [false; mask], 1);
index = m2c.fill(m2c.select(fromEnd, numel(mask) + 2 - place, place - 1), [double(hit), 1]);
end
