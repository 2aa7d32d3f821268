function mustBeNonNan(x)
% Raise an error unless a value is free of NaN.
assert(~anynan(x), 'Value must be free of NaN.');
end
