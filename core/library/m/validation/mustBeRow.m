function mustBeRow(x)
% Raise an error unless a value is a row.
assert(isrow(x), 'Value must be a row.');
end
