function tf = sametexts(c, other)
% strcmp of a cell array of run-time size.
tf = false(size(c));
for k = 1:numel(c)
    if iscell(other)
        tf(k) = strcmp(c{k}, other{min(k, end)});
    else
        tf(k) = strcmp(c{k}, other);
    end
end
end
