function y = replace(y, old, new)
% Replace every occurrence of a text, or of each text of a cell, from left to right.
if iscell(old)
    if ~iscell(new)
        new = {new};
    end
    for k = 1:numel(old)
        y = replace(y, old{k}, new{min(k, end)});
    end
else
    y = m2c.eachtext(@(text) m2c.substituted(text, m2c.separate(text, old), strlength(old), char(new)), y);
end
end
