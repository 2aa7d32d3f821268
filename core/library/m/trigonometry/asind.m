function y = asind(x)
% The inverse sine, in degrees.
y = rad2deg(asin(x));
end
