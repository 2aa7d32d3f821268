function mustBeScalarOrEmpty(x)
% Raise an error unless a value is scalar or empty.
assert(numel(x) <= 1, 'Value must be scalar or empty.');
end
