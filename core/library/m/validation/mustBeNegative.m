function mustBeNegative(x)
% Raise an error unless a value is negative.
assert(all(x(:) < 0), 'Value must be negative.');
end
