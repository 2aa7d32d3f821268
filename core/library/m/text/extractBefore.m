function y = extractBefore(x, mark)
% The text before a position, or before the first occurrence of a pattern.
y = m2c.eachtext(@(text) text(1:m2c.marked(text, mark) - 1), x);
end
