function y = splitapply(f, x, group)
% Apply a function that gives a scalar to each group of a vector's elements.
kept = m2c.find(~isnan(group));
y = m2c.orient(accumarray(m2c.gather(group, kept), m2c.gather(x, kept), [], f), isrow(group));
end
