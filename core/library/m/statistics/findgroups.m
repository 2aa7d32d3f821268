function [group, names] = findgroups(x)
% A group number for each element of a vector, and the value of each group; NaN is in none.
[names, ~, group] = unique(x);
group = reshape(group, size(x));
if isfloat(x)
    group = m2c.select(isnan(x), NaN, group);
    names = m2c.orient(names(1:nnz(~isnan(names))), isrow(x));
end
end
