function counts = tally(bin, n)
% A column of how often each of 1 to N occurs in BIN, where 0 stands for no bin.
counts = m2c.accumulate('sum', zeros(n + 1, 1), bin(:) + 1, 1);
counts = counts(2:end, :);
end
