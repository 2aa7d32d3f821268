function y = asec(x)
% The inverse secant.
y = acos(1 ./ x);
end
