function text = blanks(n)
% A row of spaces.
text = m2c.fill(' ', [1, n]);
end
