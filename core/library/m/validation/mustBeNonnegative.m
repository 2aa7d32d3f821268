function mustBeNonnegative(x)
% Raise an error unless a value is nonnegative.
assert(all(x(:) >= 0), 'Value must be nonnegative.');
end
