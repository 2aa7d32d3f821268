function ranks = tiedrank(x)
% The ranks of a vector's elements; ties share their mean rank.
if ~isvector(x)
    error('tiedrank supports vectors only.');
end
sorted = sort(m2c.select(isnan(x(:)), Inf, double(x(:))));
last = min(m2c.lookup(sorted, x, false), nnz(~isnan(x)));
ranks = m2c.select(isnan(x), NaN, (m2c.lookup(sorted, x, true) + 1 + last) / 2);
end
