function tf = isnumeric(x)
% Whether an array is floating-point or integer.
tf = isfloat(x) || isinteger(x);
end
