function y = deblank(x)
% Text without its trailing white space and nulls.
y = m2c.eachtext(@(text) m2c.trimmed(text, isspace(text) | text == 0, false, true), x);
end
