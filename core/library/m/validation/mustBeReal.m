function mustBeReal(x)
% Raise an error unless a value is real.
assert(isreal(x), 'Value must be real.');
end
