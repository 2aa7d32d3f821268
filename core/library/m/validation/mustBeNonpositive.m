function mustBeNonpositive(x)
% Raise an error unless a value is nonpositive.
assert(all(x(:) <= 0), 'Value must be nonpositive.');
end
