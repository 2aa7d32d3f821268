function [labels, count] = bwlabel(mask, connectivity)
% Number the 8- or 4-connected regions of a mask.
if nargin < 2
    connectivity = 8;
end
if connectivity ~= 4 && connectivity ~= 8
    error('The connectivity must be 4 or 8.');
end
mask = mask ~= 0;
neighbours = abs(-1:1)' + abs(-1:1) <= connectivity / 4;
own = reshape(1:numel(mask), size(mask));
% Each pixel points at an earlier one of its region. Roots adopt the least neighbouring root, and pointers jump.
root = own;
changed = true;
while changed
    least = m2c.select(mask, imerode(m2c.select(mask, root, Inf), neighbours), own);
    hooked = m2c.accumulate('min', least, root(:), least(:));
    hooked = m2c.gather(hooked, hooked);
    changed = any(hooked(:) ~= root(:));
    root = hooked;
end
labels = m2c.gather(cumsum(mask(:) & root(:) == own(:)), root) .* mask;
count = max([0; labels(:)]);
end
