function [low, span] = imagerange(name)
% The value of black in an image of a class, and the distance from it to white.
prototype = m2c.cast(0, name);
low = 0;
span = 1;
if isinteger(prototype)
    low = double(intmin(name));
    span = double(intmax(name)) - low;
end
end
