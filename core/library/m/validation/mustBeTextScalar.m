function mustBeTextScalar(x)
% Raise an error unless a value is one piece of text.
assert(isstring(x) || (ischar(x) && size(x, 1) <= 1), 'Value must be one piece of text.');
end
