function y = strrep(x, old, new)
% Replace every occurrence of a text, overlaps included.
y = m2c.eachtext(@(text) m2c.substituted(text, m2c.matches(text, old), strlength(old), char(new)), x);
end
