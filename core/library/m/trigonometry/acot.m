function y = acot(x)
% The inverse cotangent.
y = atan(1 ./ x);
end
