function name = underlyingType(x)
% The class of an array's elements.
name = class(x);
end
