function y = printable(c)
% The elements of all the items of a cell array in one row, in the order in which fprintf takes them.
c = cellfun(@m2c.row, c, 'UniformOutput', false);
y = [c{:}];
end
