function y = extractAfter(x, mark)
% The text after a position, or after the first occurrence of a pattern.
y = m2c.eachtext(@(text) after(text, mark), x);
end

function text = after(text, mark)
[~, last] = m2c.marked(text, mark);
text = text(last + 1:end);
end
