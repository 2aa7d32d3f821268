function values = nonzeros(x)
% The elements that are not zero, as a column.
values = m2c.gather(x, m2c.find(x));
end
