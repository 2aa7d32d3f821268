function y = lower(x)
% Text in lower case.
if ischar(x)
    y = m2c.recased(x, 'A', 32);
else
    y = m2c.eachtext(@lower_char, x);
end
end

function y = lower_char(x)
y = m2c.recased(x, 'A', 32);
end
