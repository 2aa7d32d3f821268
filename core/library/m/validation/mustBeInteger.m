function mustBeInteger(x)
% Raise an error unless a value is integer.
assert((isreal(x) || m2c.widened(x)) && all(isfinite(x(:)) & x(:) == floor(x(:))), 'Value must be integer.');
end
