function y = upper(x)
% Text in upper case.
y = m2c.eachtext(@(text) m2c.recased(text, 'a', -32), x);
end
