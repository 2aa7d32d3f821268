function mustBeFinite(x)
% Raise an error unless a value is finite.
assert(allfinite(x), 'Value must be finite.');
end
