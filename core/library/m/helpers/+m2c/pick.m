function y = pick(x, dim, index)
% From each line of X along DIM, the elements at that line's INDEX.
y = m2c.gather(x, m2c.linear(x, dim, index));
end
