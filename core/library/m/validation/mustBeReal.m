function mustBeReal(x)
% Raise an error unless a value is real.
assert(isreal(x) || m2c.widened(x), 'Value must be real.');
end
