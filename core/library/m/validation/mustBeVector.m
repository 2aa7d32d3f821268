function mustBeVector(x)
% Raise an error unless a value is a vector.
assert(isvector(x), 'Value must be a vector.');
end
