function mustBeMatrix(x)
% Raise an error unless a value is a matrix.
assert(ismatrix(x), 'Value must be a matrix.');
end
