function y = acsc(x)
% The inverse cosecant.
y = asin(1 ./ x);
end
