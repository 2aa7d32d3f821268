function mustBeFloat(x)
% Raise an error unless a value is single or double.
assert(isfloat(x), 'Value must be single or double.');
end
