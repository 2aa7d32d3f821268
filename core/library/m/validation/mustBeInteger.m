function mustBeInteger(x)
% Raise an error unless a value is integer.
assert(isreal(x) && all(isfinite(x(:)) & x(:) == floor(x(:))), 'Value must be integer.');
end
