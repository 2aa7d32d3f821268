function [first, last] = marked(text, mark)
% The first and last position of MARK, a position or a pattern. A pattern that is absent leaves nothing on either side.
if m2c.istext(mark)
    first = min([Inf; m2c.find(m2c.matches(text, mark))]);
    last = min(first + strlength(mark) - 1, numel(text));
    first = m2c.select(first == Inf, 1, first);
else
    [first, last] = deal(mark);
end
end
