function tf = sametexts(c, other)
% strcmp of a cell array of run-time size.
if iscell(other) && isscalar(c)
    tf = strcmp(other, c{1});
    return
end
tf = false(size(c));
for k = 1:numel(c)
    if iscell(other)
        tf(k) = strcmp(c{k}, other{min(k, end)});
    else
        tf(k) = strcmp(c{k}, other);
    end
end
end
