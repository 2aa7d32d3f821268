function [counts, names] = groupcounts(x)
% How often each value of a column occurs, and the values.
[names, ~, group] = unique(x(:));
counts = m2c.tally(group, numel(names));
end
