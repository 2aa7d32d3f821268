function mustBeA(x, classes)
% Raise an error unless a value has one of the classes.
validateattributes(x, classes, {});
end
