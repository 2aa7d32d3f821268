function y = strtrim(x)
% Text without its leading and trailing white space.
y = m2c.eachtext(@(text) m2c.trimmed(text, isspace(text), true, true), x);
end
