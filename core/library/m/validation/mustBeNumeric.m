function mustBeNumeric(x)
% Raise an error unless a value is numeric.
assert(isnumeric(x), 'Value must be numeric.');
end
