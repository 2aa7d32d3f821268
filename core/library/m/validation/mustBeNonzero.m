function mustBeNonzero(x)
% Raise an error unless a value is nonzero.
assert(all(x(:) ~= 0), 'Value must be nonzero.');
end
