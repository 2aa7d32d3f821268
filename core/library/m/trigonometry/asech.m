function y = asech(x)
% The inverse hyperbolic secant.
y = acosh(1 ./ x);
end
