function mustBeColumn(x)
% Raise an error unless a value is a column.
assert(iscolumn(x), 'Value must be a column.');
end
