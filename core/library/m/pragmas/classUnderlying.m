function name = classUnderlying(x)
% The class of an array's elements.
name = class(x);
end
