function mustBeNumericOrLogical(x)
% Raise an error unless a value is numeric or logical.
assert(isnumeric(x) || islogical(x), 'Value must be numeric or logical.');
end
