function mustBePositive(x)
% Raise an error unless a value is positive.
assert(all(x(:) > 0), 'Value must be positive.');
end
